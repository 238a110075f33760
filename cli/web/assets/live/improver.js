// "You are the improver": the student revises a first draft, against the machine's best.

import { byId, fill, html } from "../common/elements.js";
import { shown } from "../common/format.js";
import { dimensionTable, failedChecks } from "../common/scores.js";
import { paragraphs } from "../run/result.js";
import { Editor, scoreText } from "./editor.js";
import { readSliders } from "./settings.js";
import { tabState } from "./storage.js";
import { latestVersion, workOn } from "./texts.js";

const HINT = "This needs a run with an answer. You then get its first draft, and try to beat the machine.";

let editor = null;

function standing(yours, machines) {
  const extraFailures = failedChecks(yours).length - failedChecks(machines).length;
  if (extraFailures > 0) return "The machine leads: your text fails a check.";
  if (extraFailures < 0) return "You lead: you pass more checks.";
  const lead = shown(yours.overall_score) - shown(machines.overall_score);
  if (lead === 0) return "You are level.";
  return lead > 0 ? `You lead by ${lead.toFixed(1)}.` : `The machine leads by ${(-lead).toFixed(1)}.`;
}

// The machine's text is scored here too, so that one critic with one set of weights judges both.
function judgeAgainstMachine(work) {
  const critiques = new Map(); // by weights
  return async (yours) => {
    const weights = JSON.stringify(readSliders().weights);
    const machines = critiques.get(weights) ?? (await scoreText(work, work.machine));
    critiques.set(weights, machines);
    return {
      scores: { You: yours.overall_score, Machine: machines.overall_score },
      verdict: standing(yours, machines),
      table: dimensionTable(yours, "You", { name: "Machine", scores: machines.scores }),
    };
  };
}

// With no work, the tab says how to get some.
export function openRevision(work) {
  tabState.set("revision", work);
  const help = "Edit the first draft. Tap a mark to see the finding.";
  editor =
    work &&
    new Editor(latestVersion(work), { title: "Your revision", help, judge: judgeAgainstMachine(work) });
  const rival =
    work && html("details.card", html("summary", "See the machine's text"), paragraphs(work.machine));
  fill(byId("improve"), editor ? [editor.element, rival] : html("p.card", HINT));
}

export function offerRevision({ run, form }) {
  const { presentation, iterations, session_metadata: metadata } = run;
  if (presentation.unanswered || !iterations.length) return openRevision(null);
  openRevision(
    workOn({
      kind: "revision",
      prompt: metadata.prompt,
      understood: presentation.understood,
      companion: form?.companion,
      start: iterations[0].response,
      machine: run.final_response,
    }),
  );
}

export const rescoreRevision = () => editor?.rescore();
export const setUpImprover = () => openRevision(tabState.get("revision"));
