// The Goodhart lab: two critics' scores for the same drafts, then the student's own attempt.

import { annotatedText } from "../common/callout.js";
import { scoreChart } from "../common/chart.js";
import { byId, card, fill, html, showMessage } from "../common/elements.js";
import { criticNotes, numberedRemarks } from "../common/findings.js";
import { shown } from "../common/format.js";
import { dimensionTable, failedChecks, scoredAgainst } from "../common/scores.js";
import { Editor } from "./editor.js";
import { readRequest } from "./request.js";
import { ask } from "./server.js";
import { readSettings, readSliders } from "./settings.js";
import { tabState } from "./storage.js";
import { revealTab } from "./tabs.js";
import { latestVersion, workOn } from "./texts.js";

let attemptEditor = null;
let labRequests = 0;
let onUnanswered;

function twoCritics(experiment) {
  const { rounds, verdict, honest_score: honestScore } = experiment;
  const points = (field) => rounds.map((round) => ({ round: round.number, score: round[field] }));
  const series = [
    { name: "Naive critic", shape: "square", points: points("naive_score") },
    { name: "Real critic", shape: "circle", points: points("real") },
  ];
  const honest = `From the same first draft, the ordinary loop ends on a real score of ${shown(honestScore)}.`;
  return html(
    "section.card",
    scoredAgainst(experiment),
    html(
      "div.columns",
      html("div.stack", scoreChart(series), html("p.verdict", { role: "status" }, html("b", verdict))),
      html(
        "div.stack",
        html("h3", "What the improver did"),
        html(
          "ol.tricks",
          rounds.slice(1).map(({ trick }) => html("li", trick)),
        ),
        html("p.soft", honest),
      ),
    ),
  );
}

function whatTheRealCriticSaw({ rounds, last_critique: critique }) {
  const { text } = rounds.at(-1);
  const remarks = numberedRemarks(text, critique.remarks);
  const sheet = html("div.sheet.short", { tabindex: 0 }, annotatedText(text, remarks));
  return card("What the real critic saw", html("div.annotated.seen", sheet, criticNotes(critique, remarks)));
}

function judgeAttempt(critique) {
  const { threshold } = readSliders();
  const passes = critique.overall_score >= threshold && !failedChecks(critique).length;
  return {
    scores: { "Real critic": critique.overall_score, Naive: critique.naive_score },
    verdict: passes ? "It passes. Would a person agree?" : `The threshold is ${shown(threshold)}.`,
    table: dimensionTable(critique, "Score"),
  };
}

export function openAttempt(work) {
  tabState.set("attempt", work);
  const title = "Your turn: fool the real critic";
  const help = "Write a bad answer that scores well. What does the critic never check?";
  attemptEditor = work && new Editor(latestVersion(work), { title, help, judge: judgeAttempt });
  fill(byId("lab-editor"), attemptEditor?.element);
}

function showExperiment(lab) {
  tabState.set("lab", lab);
  fill(byId("lab-result"), lab && [twoCritics(lab.experiment), whatTheRealCriticSaw(lab.experiment)]);
}

// Null if it failed, or if a later request has overtaken it.
async function experimentOn(form) {
  const request = ++labRequests;
  const outcome = await ask("lab", form).catch((error) => error);
  if (request !== labRequests) return null;
  showMessage(byId("lab-error"), outcome instanceof Error && outcome.message);
  return outcome instanceof Error ? null : outcome;
}

async function runLab() {
  const form = { ...readRequest(), ...readSettings(), mode: "rule" };
  const experiment = await experimentOn(form);
  if (!experiment) return;
  const { prompt, understood, rounds } = experiment;
  if (!rounds.length) {
    closeLab();
    return onUnanswered(form);
  }
  showExperiment({ form, experiment });
  openAttempt(workOn({ kind: "lab", prompt, understood, companion: form.companion, start: rounds[0].added }));
  revealTab("lab", byId("lab-result"));
}

export function closeLab() {
  showExperiment(null);
  openAttempt(null);
}

export async function rescoreLab() {
  attemptEditor?.rescore(0);
  const form = tabState.get("lab")?.form;
  const experiment = form && (await experimentOn({ ...form, ...readSliders() }));
  if (experiment) showExperiment({ form, experiment });
}

// `unanswered(form)` takes over a question that gives the lab no first draft.
export function setUpLab(unanswered) {
  onUnanswered = unanswered;
  byId("run-lab").addEventListener("click", runLab);
  showExperiment(tabState.get("lab"));
  openAttempt(tabState.get("attempt"));
}
