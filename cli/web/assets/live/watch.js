// "Watch the loop": start a run, follow it as it happens, and keep it on show.

import { byId, fill, showMessage } from "../common/elements.js";
import { prefersStillness } from "../run/player.js";
import { needsCare } from "../run/unanswered.js";
import { RunView } from "../run/view.js";
import { listVisits, rememberVisit } from "./earlier.js";
import { offersAfter, offersWithoutAnswer, welcome } from "./offers.js";
import { runUpdates } from "./server.js";
import { newId, tabState } from "./storage.js";

export class Watch {
  visit = null; // on show
  #view = null;
  #stopper = null; // ends the run in progress
  #actions;

  // `actions` are those of offers.js.
  constructor(actions) {
    this.#actions = actions;
    byId("stop").addEventListener("click", () => this.#stopper.abort());
    this.show(tabState.get("visit"), tabState.get("step"));
  }

  get isRunning() {
    return this.#stopper !== null;
  }

  // Paused at `step`. With no visit, the welcome is shown.
  show(visit, step = Infinity) {
    this.#setStopper(null);
    this.#open(visit);
    this.#update();
    this.#view?.player.goTo(step);
  }

  playFromTheStart() {
    this.#view.player.goTo(0);
    if (!prefersStillness()) this.#view.player.play();
  }

  pause() {
    this.#view?.player.pause();
  }

  // Gives the visit, or null if the run never began or another took its place. `onStart` is called as it
  // comes on show. Without one, it comes on show only when it is over, at its result.
  async run(form, { onStart = null, ...fields } = {}) {
    const visit = { id: newId(), time: Date.now(), ...fields, form, run: null, seconds: null };
    const stopper = new AbortController();
    this.#setStopper(stopper);
    showMessage(byId("error"));
    try {
      await this.#follow(visit, stopper.signal, onStart);
    } catch (error) {
      if (!stopper.signal.aborted) showMessage(byId("error"), error.message);
    }
    if (this.#stopper !== stopper) return null;
    this.#setStopper(null);
    if (!visit.run) return null;
    if (onStart) this.#update();
    else this.show(visit);
    this.#remember(visit);
    return visit;
  }

  async #follow(visit, signal, onStart) {
    const started = performance.now();
    let agent = "generator";
    for await (const { working = agent, run = visit.run, nearby } of runUpdates(visit.form, signal)) {
      signal.throwIfAborted();
      agent = working;
      Object.assign(visit, { run, nearby: nearby ?? visit.nearby });
      if (!onStart) continue;
      const isNew = this.visit !== visit;
      if (isNew) this.#open(visit);
      this.#update(agent);
      if (run.iterations.length) this.#remember(visit); // a reload ends the run, but keeps its drafts
      if (isNew) onStart();
    }
    visit.seconds = (performance.now() - started) / 1000;
  }

  #open(visit) {
    this.pause();
    const offers = (run) =>
      (run.presentation.unanswered ? offersWithoutAnswer : offersAfter)(visit, this.#actions);
    this.visit = visit;
    this.#view = visit && new RunView({ offers, onMove: (step) => tabState.set("step", step) });
    fill(byId("run-view"), this.#view?.element ?? welcome(this.#actions));
    byId("other-settings").hidden = true;
  }

  #update(working = null) {
    const { visit } = this;
    this.#view?.show(visit.run, { working, seconds: visit.seconds });
    tabState.set("visit", visit && !needsCare(visit.run) ? visit : null);
    listVisits(visit?.id);
  }

  #remember(visit) {
    if (!needsCare(visit.run)) rememberVisit(visit);
    listVisits(visit.id);
  }

  #setStopper(stopper) {
    this.#stopper?.abort();
    this.#stopper = stopper;
    if (!stopper && document.activeElement === byId("stop")) byId("run").focus();
    byId("run").ariaDisabled = byId("earlier").inert = byId("recordings").inert = Boolean(stopper);
    byId("stop").disabled = !stopper;
  }
}
