// A score: what it was measured against, how it changed, and its dimensions.

import { folded, html } from "./elements.js";
import { capitalised, counted, percent, shown } from "./format.js";

const LONGEST_TITLE = 200; // characters

export const failedChecks = ({ checks }) => checks.filter(({ passed }) => !passed);

// `understood` has a line for what the prompt was taken to mean, and one for each check read from it.
export function scoredAgainst({ prompt, understood }, titleTag = "h2") {
  const isLong = prompt.length > LONGEST_TITLE;
  const title = isLong ? `${prompt.slice(0, LONGEST_TITLE)}…` : prompt;
  return html(
    "header.against",
    html("span.soft.small", "Scored against "),
    html(`${titleTag}.title`, { dir: "auto" }, title || "No question: only the writing counts"),
    understood.length > 0 &&
      html(
        "ul.understood.small",
        understood.map((line) => html("li", line)),
      ),
    isLong && folded("The whole prompt", html("div.text", prompt)),
  );
}

export function scoreChange(before, after) {
  const change = shown(after) - shown(before);
  if (change === 0) return html("b.soft", "±0.0");
  return change > 0 ? html("b.good", `▲ +${change.toFixed(1)}`) : html("b.bad", `▼ −${(-change).toFixed(1)}`);
}

export function failureTag(critique) {
  const count = failedChecks(critique).length;
  return count > 0 && html("span.tag.bad", `✕ ${counted(count, "check")} failed`);
}

// `rival` is { name, scores }: another text's scores, to stand beside these.
export function dimensionTable({ scores, weights }, name, rival = null) {
  const row = ([dimension, score]) =>
    html(
      "tr",
      html(
        "th",
        { scope: "row" },
        capitalised(dimension),
        dimension in weights && html("span.soft", ` ${percent(weights[dimension])}`),
      ),
      rival && html("td.soft", dimension in rival.scores && shown(rival.scores[dimension])),
      html("td", html("b", shown(score))),
      html(
        "td.bar-cell",
        { "aria-hidden": true },
        html("span.bar", html("span", { style: `width: ${score * 10}%` })),
      ),
    );
  const headings = ["Dimension", rival?.name, name].filter(Boolean);
  const rows = Object.entries(scores).map(row);
  return (
    rows.length > 0 &&
    html(
      "table.dimensions",
      html(
        "thead",
        html(
          "tr",
          headings.map((heading) => html("th", { scope: "col" }, heading)),
        ),
      ),
      html("tbody", rows),
    )
  );
}
