// The three agents, with the one at work lit, and the score as it moves.

import { fill, html } from "../common/elements.js";
import { capitalised, shown } from "../common/format.js";
import { failureTag, scoreChange } from "../common/scores.js";

const JOBS = { generator: "drafts", critic: "scores", improver: "revises" };

export function agentRow(active = null) {
  const agent = ([name, job]) =>
    html(
      "li",
      name === active && { "aria-current": "step" },
      html("b", capitalised(name)),
      html("span", job),
    );
  return html("ol.agents", Object.entries(JOBS).map(agent));
}

export class Dashboard {
  #agents = html("div");
  #score = html("div.row");
  #level = html("span"); // never replaced, so that it slides from one score to the next
  #threshold = html("i");
  element = html(
    "div.dashboard",
    this.#agents,
    html("div.headline", this.#score, html("div.meter", html("span.bar", this.#level), this.#threshold)),
  );

  draw({ kind, agent, scored, before }, threshold) {
    fill(this.#agents, agentRow(agent));
    fill(this.#score, scored ? scoreLine(kind, scored, before) : notScored());
    this.#level.style.width = `${(scored?.overall_score ?? 0) * 10}%`;
    this.#threshold.hidden = threshold === null;
    fill(this.#threshold, { style: `width: ${threshold * 10}%` }, `Threshold ${shown(threshold)}`);
  }
}

const notScored = () => [html("span.big-score.soft", "–"), html("span.soft.small", "Not scored")];

function scoreLine(kind, scored, before) {
  const start = kind === "result" && before && html("span.soft", `${shown(before.overall_score)} → `);
  const change = kind === "critique" && before && scoreChange(before.overall_score, scored.overall_score);
  return [
    html("span.big-score", start, shown(scored.overall_score)),
    change,
    failureTag(scored) || html("span.tag", `Grade ${scored.grade}`),
  ];
}
