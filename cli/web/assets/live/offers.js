// What a student can do next: before the first run, after one, and where the notes have no answer.
//
// `actions` are { askAbout(topic), writeOwn(prompt), rerun(sliders), compete() }.

import { button, card, html, pageData } from "../common/elements.js";
import { shown } from "../common/format.js";
import { agentRow } from "../run/dashboard.js";
import { topicButtons, topicList } from "./topics.js";

const EXTRA_ROUNDS = 3;

export function welcome(actions) {
  return [
    html(
      "section.card",
      html("h2.title", "Watch an answer get better"),
      agentRow(),
      html(
        "p",
        "The generator writes a first draft. The critic scores it, and says why each point is lost. ",
        "The improver revises it and hands it back, until the score reaches the threshold or nothing helps.",
      ),
      html("p.soft", "Ask a question or bring a text, then choose “Run the loop”."),
    ),
    html("section.card", topicList(actions.askAbout)),
  ];
}

export function offersWithoutAnswer({ run, nearby = [] }, actions) {
  const writeOwn = () => actions.writeOwn(run.session_metadata.prompt);
  return card(
    "What you can do",
    html("div.buttons", button("Write my own answer", writeOwn, { class: "primary" })),
    nearby.length > 0 && [html("b", "Ask about another topic"), topicButtons(nearby, actions.askAbout)],
    topicList(actions.askAbout),
  );
}

export function offersAfter({ run, form }, actions) {
  if (!run.iterations.length) return null;
  const isTemplate = run.iterations[0].origin === "template";
  const compete = button(isTemplate ? "Fill it in" : "Try to beat it", actions.compete);
  return form ? [goFurther(run, actions.rerun), compete] : compete; // a recording cannot run again
}

// Only the limit that stopped the run is worth raising. On a plateau, neither is.
function goFurther({ session_metadata: metadata, iterations: entries }, rerun) {
  const { stop_reason: reason, final_score: score, max_iterations: allowed } = metadata;
  const used = entries.at(-1).iteration;
  const iterations = Math.min(pageData.most_rounds, Math.max(allowed, used + EXTRA_ROUNDS));
  const threshold = Math.floor(score) + 1;
  if (iterations <= used) return null;
  if (reason === "threshold" && threshold <= 10) {
    return button(`Raise the threshold to ${shown(threshold)}`, () => rerun({ threshold, iterations }));
  }
  return reason === "max_iterations" && button(`Allow ${iterations} rounds`, () => rerun({ iterations }));
}
