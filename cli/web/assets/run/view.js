// A run, replayed step by step on one text. The report and the live page both show it.

import { closeCallout } from "../common/callout.js";
import { fill, html } from "../common/elements.js";
import { duration } from "../common/format.js";
import { scoredAgainst } from "../common/scores.js";
import { appendix } from "./appendix.js";
import { Dashboard } from "./dashboard.js";
import { Player } from "./player.js";
import { SCENES } from "./scenes.js";
import { stepsOf } from "./steps.js";
import { needsCare, unansweredCard } from "./unanswered.js";

export class RunView {
  element = html("div.stack");
  player = new Player((position) => this.#drawStep(position));
  #dashboard = new Dashboard();
  #heading = html("div");
  #pace = html("p.soft.small.pace");
  #narration = html("p.narration", { role: "status" });
  #offers = html("div.buttons.offers");
  #sheet = html("div.sheet", { tabindex: 0, role: "region", "aria-label": "The text" });
  #margin = html("div.stack.margin");
  #appendix = html("div.stack");
  #stage = html(
    "section.card.stage",
    this.#heading,
    this.#dashboard.element,
    html("div.transport", this.player.element, this.#pace),
    this.#narration,
    this.#offers,
    html("div.annotated", this.#sheet, this.#margin),
  );
  #options;
  #run;
  #steps = [];
  #drawn = ""; // names the step on show

  // `offers(run)` gives things to click once the run is over. `onMove(position)` hears of each step.
  constructor({ titleTag = "h2", offers = () => null, onMove = () => {} } = {}) {
    this.#options = { titleTag, offers, onMove };
    for (const place of [this.#sheet, this.#margin])
      place.addEventListener("click", () => this.player.pause());
  }

  // Call it again as the run goes on. `working` is the agent at work, and `seconds` the time that it all took.
  show(run, { working = null, seconds = null } = {}) {
    const { titleTag, offers } = this.#options;
    if (run.presentation.unanswered) {
      fill(this.element, unansweredCard(run, titleTag), !needsCare(run) && offers(run));
      return;
    }
    if (!this.#run) fill(this.element, this.#stage, this.#appendix);
    [this.#run, this.#steps] = [run, stepsOf(run, working)];
    const { care } = run.presentation;
    const against = scoredAgainst({ ...run.session_metadata, ...run.presentation }, titleTag);
    fill(this.#heading, care && html("p.notice", care), against);
    fill(this.#pace, paceOf(run, working, seconds));
    fill(this.#appendix, appendix(run));
    this.player.setLength(this.#steps.length, Boolean(working));
  }

  // A step that is already on show stays as it is, so a reader keeps their place.
  #drawStep(position) {
    const step = this.#steps[position];
    const name = step && `${position} ${step.kind} ${step.agent}`;
    if (!step || name === this.#drawn) return;
    this.#drawn = name;
    const { narration, text, margin } = SCENES[step.kind](step, this.#run);
    closeCallout();
    this.#stage.dataset.step = step.kind;
    this.#dashboard.draw(step, this.#run.session_metadata.threshold);
    fill(this.#narration, narration);
    fill(this.#offers, step.kind === "result" && this.#options.offers(this.#run));
    fill(this.#sheet, text);
    fill(this.#margin, margin);
    if (step.kind === "revision") revealFirstChange(this.#sheet);
    this.#options.onMove(position);
  }
}

function paceOf({ calls }, working, seconds) {
  if (working) return "The run is still going. Its finished steps are replayed at reading pace.";
  const replay = "A replay, at reading pace.";
  if (seconds !== null) return `${replay} The run took ${duration(seconds)}.`;
  const modelSeconds = calls.reduce((sum, call) => sum + call.seconds, 0);
  const models = [...new Set(calls.map(({ model }) => model))].join(" and ");
  return calls.length ? `${replay} The model, ${models}, took ${duration(modelSeconds)}.` : replay;
}

function revealFirstChange(sheet) {
  const change = sheet.querySelector("ins, del, .gap, .moved");
  sheet.scrollTo({ top: (change?.offsetTop ?? 0) - sheet.clientHeight / 4 });
}
