// What each kind of step shows: a line of narration, the text, and the notes in its margin.

import { annotatedText } from "../common/callout.js";
import { html } from "../common/elements.js";
import { exportButtons } from "../common/export.js";
import { criticNotes, lastLine, noteList, numberedRemarks, remarkNote, warningNote } from "../common/findings.js";
import { counted, percent, shown } from "../common/format.js";
import { dimensionTable, failedChecks } from "../common/scores.js";
import { paragraphs, roundChart, sourceList, textWithSources } from "./result.js";
import { revisionSummary, revisionView } from "./revision.js";

const FIRST_DRAFTS = {
  user: "The text was given, so the generator has nothing to write.",
  sources: "The generator gives a short answer from its sources.",
  template: "The generator fills in a template.",
  model: "The generator asks the language model.",
};
const WORDS_QUOTED = 5;
const ACTIVITIES = { generator: "writing", critic: "scoring", improver: "revising" };

const plainText = (text) => html("div.text", { dir: "auto" }, text);
const warningList = (entry) => entry?.warnings.length > 0 && noteList(entry.warnings.map(warningNote));

function draftScene({ entry, label }) {
  return {
    narration: [html("b", `${label}. `), FIRST_DRAFTS[entry.origin] ?? "The generator writes it."],
    text: plainText(entry.response),
    margin: [warningList(entry), html("p.soft", "The critic is next. What score would you give?")],
  };
}

function outcomeOf({ accepted, rejection, merit, contradiction }) {
  return [
    accepted ? html("span.tag.good", "✓ Kept") : html("span.tag.bad", "✕ Rejected"),
    ` ${rejection || merit || ""}`,
    contradiction && html("b.bad.failures", `The critic is unreliable here. ${contradiction}`),
  ];
}

function critiqueScene({ entry, before, label }) {
  const remarks = numberedRemarks(entry.response, entry.remarks);
  const [worst] = entry.weaknesses;
  const faults = remarks.length + entry.findings_omitted || entry.weaknesses.length;
  return {
    narration: [
      html("b", `${label}. `),
      `The critic finds ${counted(faults, "fault")} and gives ${shown(entry.overall_score)}. `,
      before && outcomeOf(entry),
      entry.accepted && worst && html("span.aside", `Worst: ${lastLine(worst)}`),
    ],
    text: annotatedText(entry.response, remarks),
    margin: [
      dimensionTable(entry, "Now", before && { name: "Before", scores: before.scores }),
      criticNotes(entry, remarks),
    ],
  };
}

// The loop turned the revision down before it got a score, so the earlier draft comes back.
function refusalScene({ entry, before, label }) {
  return {
    narration: [html("b", `${label}. `), outcomeOf(entry)],
    text: plainText(before.response),
    margin: html("p.soft", "The revision got no score. This earlier draft is still the best."),
  };
}

function revisionScene({ entry, label }) {
  const { text, notes } = revisionView(entry.revision);
  const action = entry.is_fresh ? "has stalled, so it starts afresh" : revisionSummary(entry.revision);
  const likeness =
    entry.similarity !== null && `Similarity to the draft before: ${percent(entry.similarity)}.`;
  return {
    narration: [html("b", `${label}. `), `The improver ${action}.`],
    text,
    margin: [notes, warningList(entry), html("p.soft.small", likeness)],
  };
}

function waitingScene({ agent, entry }) {
  return { narration: `The ${agent} is ${ACTIVITIES[agent]}…`, text: plainText(entry?.response) };
}

const passedAtOnce = ({ iterations, session_metadata: metadata }) =>
  iterations.length === 1 && metadata.stop_reason === "threshold";

// The result has no marks, so each note quotes its place.
function leftForTheAuthor(entry) {
  if (entry.origin !== "user" || !entry.remarks.length) return null;
  const quoting = ([remark]) => {
    const place = entry.response.slice(remark.start, remark.end).split(/\s+/);
    const opening = place.slice(0, WORDS_QUOTED).join(" ") + (place.length > WORDS_QUOTED ? " …" : "");
    return remarkNote({ ...remark, number: null, message: (opening && `“${opening}”: `) + remark.message });
  };
  const remarks = numberedRemarks(entry.response, entry.remarks);
  return [html("b", "Left for you"), criticNotes(entry, remarks, quoting)];
}

function resultScene({ entry, before }, run) {
  const failures = entry ? failedChecks(entry).map(({ reason }) => lastLine(reason)) : [];
  return {
    narration: [
      failures.length > 0 && html("b.bad.failures", `Check failed: ${failures.join(" ")}`),
      html("b", entry ? "Result. " : "No draft has a score. "),
      run.presentation.why_it_stopped,
      passedAtOnce(run) && " The first draft was enough, so the improver had nothing to do.",
      html("span.aside", run.presentation.notice),
    ],
    text: run.final_response && [
      exportButtons("result.txt", () => textWithSources(run)),
      paragraphs(run.final_response),
      sourceList(run.sources),
    ],
    margin: entry && [
      warningList(entry),
      roundChart(run),
      dimensionTable(entry, "Best", before && { name: "First", scores: before.scores }),
      leftForTheAuthor(entry),
    ],
  };
}

export const SCENES = {
  draft: draftScene,
  critique: critiqueScene,
  refusal: refusalScene,
  revision: revisionScene,
  waiting: waitingScene,
  result: resultScene,
};
