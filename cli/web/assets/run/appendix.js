// What else a history holds, folded away: its details, and each call to a model.

import { folded, html } from "../common/elements.js";
import { capitalised } from "../common/format.js";

export function appendix({ calls, presentation }) {
  const parts = presentation.sections.map(detailSection);
  if (calls.length)
    parts.push(folded("Prompts and cost", html("p", presentation.spending), calls.map(callSection)));
  return parts.length > 0 && html("section.card", parts);
}

// The sections come from the history's `details`, by way of cli/web/details.py.
function detailSection({ title, introduction, outline }) {
  const list = (lines) =>
    lines.length > 0 &&
    html(
      "ul.outline",
      lines.map(({ text, children }) => html("li", text, list(children))),
    );
  return folded(title, introduction && html("p.soft", introduction), list(outline));
}

function callSection({ role, model, seconds, cost, error, system, prompt, reply }, index) {
  const part = (title, text) => text && [html("b.small", title), html("pre", text)];
  const facts = [model, `${seconds.toFixed(1)} s`, cost !== null && `$${cost.toFixed(4)}`, error && "failed"];
  return html(
    "details.call",
    html(
      "summary",
      `${index + 1}. ${capitalised(role)} `,
      html("span.soft.small", facts.filter(Boolean).join(" · ")),
    ),
    [part("Error", error), part("System", system), part("Prompt", prompt), part("Reply", reply)],
  );
}
