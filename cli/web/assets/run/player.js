// Play, pause, next and back, over steps that may still be arriving.

import { button, fill, html } from "../common/elements.js";

const STEP_MS = 3500;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Player {
  position = 0;
  #last = 0;
  #isGrowing = false;
  #isPlaying = false;
  #timer = null;
  #onMove;
  #counter = html("span.soft.small.counter");
  #back = button("‹ Back", () => this.goTo(this.position - 1));
  #toggle = button("", () => (this.#isPlaying ? this.pause() : this.play()), { class: "primary toggle" });
  #next = button("Next ›", () => this.goTo(this.position + 1));
  #skip = button("Result »", () => this.goTo(Infinity));

  constructor(onMove) {
    this.#onMove = onMove;
    const buttons = [this.#back, this.#toggle, this.#next, this.#skip];
    this.element = html(
      "div.buttons.player",
      { role: "group", "aria-label": "Replay" },
      buttons,
      this.#counter,
    );
    this.element.addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (direction) this.goTo(this.position + direction);
    });
  }

  setLength(length, isGrowing) {
    [this.#last, this.#isGrowing] = [length - 1, isGrowing];
    this.#move(this.position);
  }

  play() {
    this.#isPlaying = true;
    this.#move(this.#isAtTheEnd() ? 0 : this.position);
  }

  pause() {
    this.goTo(this.position);
  }

  goTo(position) {
    clearTimeout(this.#timer);
    [this.#timer, this.#isPlaying] = [null, false];
    this.#move(position);
  }

  #isAtTheEnd() {
    return this.position === this.#last && !this.#isGrowing;
  }

  #move(position) {
    this.position = Math.max(0, Math.min(position, this.#last));
    if (this.#isAtTheEnd()) this.#isPlaying = false;
    if (this.#isPlaying && this.position < this.#last) this.#timer ??= setTimeout(this.#advance, STEP_MS);
    this.#drawButtons();
    this.#onMove(this.position);
  }

  #advance = () => {
    this.#timer = null;
    this.#move(this.position + 1);
  };

  // A button that is only aria-disabled keeps the keyboard's focus.
  #drawButtons() {
    fill(this.#toggle, this.#isPlaying ? "Pause" : this.#isAtTheEnd() ? "Replay" : "Play");
    fill(this.#counter, `Step ${this.position + 1}${this.#isGrowing ? "" : ` of ${this.#last + 1}`}`);
    this.#back.ariaDisabled = this.position === 0;
    this.#next.ariaDisabled = this.#skip.ariaDisabled = this.position === this.#last;
  }
}
