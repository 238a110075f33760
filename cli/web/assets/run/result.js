// The best text of a run, with its sources and the score by round.

import { scoreChart } from "../common/chart.js";
import { html } from "../common/elements.js";
import { note } from "../common/findings.js";
import { isReviewed } from "./steps.js";

// Headings are the only Markdown that is interpreted, and a text with code in it is shown as it is.
export function paragraphs(text) {
  if (/^ *(```|~~~)/m.test(text)) return html("div.text.answer", { dir: "auto" }, text);
  const block = (lines) =>
    /^#{1,6} [^\n]*$/.test(lines) ? html("strong", lines.replace(/^#+ /, "")) : html("p.text", lines);
  return html(
    "div.stack.answer",
    { dir: "auto" },
    text
      .trim()
      .split(/(?:\r?\n){2,}/)
      .map(block),
  );
}

export function sourceList(sources) {
  const source = ({ title, location }, index) => {
    const isLink = /^https?:\/\//.test(location);
    const place = isLink ? html("a", { href: location, rel: "noreferrer" }, location) : location;
    return note(html("b", `[${index + 1}]`), title, html("small", place));
  };
  return sources.length > 0 && html("ul.notes.sources", { "aria-label": "Sources" }, sources.map(source));
}

// A text that cites [1] takes its sources along.
export function textWithSources({ final_response: text, sources }) {
  const lines = sources.map(({ title, location }, index) => `[${index + 1}] ${title} (${location})\n`);
  return lines.length ? `${text.trimEnd()}\n\n${lines.join("")}` : text;
}

export function roundChart({ iterations, session_metadata: { threshold } }) {
  const points = (accepted) =>
    iterations
      .filter((entry) => entry.accepted === accepted && isReviewed(entry))
      .map((entry) => ({ round: entry.iteration, score: entry.overall_score }));
  const series = [
    { name: "Kept", shape: "circle", points: points(true) },
    { name: "Rejected", shape: "cross", points: points(false) },
  ];
  return iterations.length > 1 && scoreChart(series, threshold);
}
