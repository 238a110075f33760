// A text box with the critic's marks in it.
//
// A textarea cannot hold marks, so it lies, see-through, on a copy of its text that can.

import { closeCallout, openCallout } from "../common/callout.js";
import { fill, html } from "../common/elements.js";
import { isPlaced, markedText } from "../common/findings.js";

export class MarkedInput {
  #backdrop = html("div.backdrop", { "aria-hidden": true, dir: "auto" });
  #text = "";
  #remarks = [];
  #drawNote;

  constructor(label, text, drawNote) {
    this.#drawNote = drawNote;
    this.box = html("textarea", { "aria-label": label, dir: "auto", spellcheck: false });
    this.element = html("div.sheet.marked-input", this.#backdrop, this.box);
    this.box.value = text;
    this.box.addEventListener("input", () => this.#followEdit());
    this.box.addEventListener("click", () => this.#explain(this.box.selectionStart));
    this.mark([]);
  }

  mark(remarks) {
    [this.#text, this.#remarks] = [this.box.value, remarks.filter(isPlaced)];
    fill(this.#backdrop, markedText(this.#text, this.#remarks), "\n");
  }

  // Puts the caret in a finding, and explains it.
  point({ start }) {
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(start, start);
    this.#explain(start);
  }

  // As if it were typed, so that Undo takes it back.
  replace({ start, end, replacement }) {
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(start, end);
    document.execCommand(replacement ? "insertText" : "delete", false, replacement);
  }

  // Until the new score comes, the marks move with their words. Those on the edited part go.
  #followEdit() {
    const [before, after] = [this.#text, this.box.value];
    const shorter = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shorter && before[head] === after[head]) head++;
    while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const growth = after.length - before.length;
    const follow = ({ start, end, ...remark }) => {
      if (end <= head) return { ...remark, start, end, fixes: [] };
      return start >= before.length - tail
        ? { ...remark, start: start + growth, end: end + growth, fixes: [] }
        : [];
    };
    closeCallout();
    this.mark(this.#remarks.flatMap(follow));
  }

  #explain(caret) {
    const here = this.#remarks.filter(({ start, end }) => start <= caret && caret <= end);
    if (!here.length || caret !== this.box.selectionEnd) return;
    const mark = [...this.#backdrop.querySelectorAll("mark")].findLast(
      ({ dataset }) => dataset.start <= caret,
    );
    const narrowestFirst = here.sort((a, b) => a.end - a.start - (b.end - b.start));
    openCallout(
      mark,
      narrowestFirst.map((remark) => this.#drawNote([remark])),
    );
  }
}
