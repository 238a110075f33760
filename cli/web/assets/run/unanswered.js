// A run that gave no answer has nothing to grade or to replay.

import { html } from "../common/elements.js";
import { paragraphs, sourceList } from "./result.js";

// Someone who may be in danger sees the message, and nothing else.
export const needsCare = (run) => run.presentation.unanswered?.origin === "care";

export function unansweredCard(run, titleTag) {
  const { title, unanswered } = run.presentation;
  return html(
    "section.card.unanswered",
    { role: "status" },
    html(`${titleTag}.title`, { dir: "auto" }, needsCare(run) ? "You are not alone" : title),
    paragraphs(unanswered.text),
    sourceList(run.sources),
  );
}
