// What each agent is told in API mode, filled in for the run on show.

import { byId, card, fill, folded, html } from "../common/elements.js";
import { capitalised } from "../common/format.js";
import { ask } from "./server.js";
import { companionNamed } from "./settings.js";

const EXPLANATIONS = {
  generator: "It gets the request and what it demands, and is asked for an answer as good as a final one.",
  critic:
    "It gets one draft and no earlier score, so it cannot reward a draft for coming later. " +
    "It must quote each fault before it scores.",
  improver:
    "It gets the best draft so far and the critic's findings, and is told to keep what already works.",
};

let promptRequests = 0;

// `parts` are texts of this run, to be picked out wherever they stand.
function withMarks(text, [part, ...others]) {
  if (part === undefined) return text;
  return text.split(part).map((piece, index) => [index > 0 && html("mark", part), withMarks(piece, others)]);
}

function agentCard({ role, system, prompt }, parts) {
  return card(
    capitalised(role),
    html("p", EXPLANATIONS[role]),
    html("b.small", "Its standing instructions (the system prompt)"),
    html("pre", system),
    html("b.small", "The message for this run"),
    html("pre", withMarks(prompt, parts)),
  );
}

// A run that used a model holds what was really sent. For the rest, the server says what would be.
async function firstCalls(run, form) {
  const sent = Object.keys(EXPLANATIONS).map((role) => run?.calls.find((call) => call.role === role));
  if (sent.every(Boolean)) return { calls: sent, origin: "These were sent to the model in this run." };
  const { calls } = await ask("prompts", form);
  const origin = sent.some(Boolean)
    ? "Those that this run used are shown as they were sent."
    : "Rule mode uses none of them. In API mode, a model would be sent these.";
  return { calls: calls.map((call) => sent.find((real) => real?.role === call.role) ?? call), origin };
}

// `form` holds the request, and as its draft the first draft, if there is one.
export async function showPrompts(form, run = null) {
  const request = ++promptRequests;
  const template = ([name, text]) => folded(capitalised(name), html("pre", text));
  fill(byId("template-list"), Object.entries(companionNamed(form.companion).templates).map(template));
  const outcome = await firstCalls(run, form).catch((error) => error);
  if (request !== promptRequests) return;
  if (outcome instanceof Error) return fill(byId("filled-prompts"), html("p.notice", outcome.message));
  const parts = [form.draft, form.prompt].map((part) => part?.trim()).filter(Boolean);
  fill(
    byId("filled-prompts"),
    card(
      "What the agents are told",
      html("p", `${outcome.origin} `, html("mark", "Marked words"), " come from the run."),
    ),
    outcome.calls.map((call) => agentCard(call, parts)),
  );
}
