// A student's text, which the rule critic scores as it is typed.

import { button, fill, html, showMessage } from "../common/elements.js";
import { exportButtons } from "../common/export.js";
import { criticNotes, isPlaced, numberedRemarks, remarkNote } from "../common/findings.js";
import { shown } from "../common/format.js";
import { failureTag, scoredAgainst } from "../common/scores.js";
import { MarkedInput } from "./marked-input.js";
import { ask, UnreachableError } from "./server.js";
import { readSliders } from "./settings.js";
import { latestVersion, saveWork } from "./texts.js";

const TYPING_PAUSE_MS = 250;
const RETRY_MS = 3000;

export const scoreText = ({ prompt, companion }, draft) =>
  ask("score", { prompt, companion, draft, weights: readSliders().weights });

export class Editor {
  #scores = html("div.row.contest", { role: "status" });
  #error = html("p.notice.small", { role: "alert", hidden: "" });
  #scoreboard = html("div.scoreboard", this.#scores, this.#error);
  #margin = html("div.stack.margin");
  #work;
  #judge;
  #input;
  #timer;
  #requests = 0;

  // `judge(critique)` gives { scores: {name: score}, verdict, table }, and may take its time.
  constructor(work, { title, help, judge }) {
    [this.#work, this.#judge] = [work, judge];
    this.#input = new MarkedInput(title, work.text, this.#drawNote);
    const { box } = this.#input;
    const column = html(
      "div.stack",
      this.#input.element,
      exportButtons("my-text.txt", () => box.value),
    );
    this.element = html(
      "section.card.editor",
      html("header.row", html("h2", title), html("p.soft.small", help)),
      scoredAgainst(work, "h3"),
      this.#scoreboard,
      html("div.annotated", column, this.#margin),
    );
    box.addEventListener("input", () => {
      saveWork({ ...work, text: box.value });
      this.rescore();
    });
    addEventListener("storage", () => this.#adoptOtherTabsText());
    this.rescore(0);
  }

  // The score on show is dimmed until the new one comes.
  rescore(delay = TYPING_PAUSE_MS) {
    const request = ++this.#requests;
    this.element.ariaBusy = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.element.isConnected && this.#score(request), delay);
  }

  async #score(request) {
    const text = this.#input.box.value;
    try {
      const critique = await scoreText(this.#work, text);
      const judgement = await this.#judge(critique);
      if (request === this.#requests) this.#draw(text, critique, judgement);
    } catch (error) {
      if (request !== this.#requests) return;
      const state = this.#scores.hasChildNodes() ? "This score is out of date. " : "There is no score. ";
      showMessage(this.#error, html("b", state), error.message);
      if (error instanceof UnreachableError) this.rescore(RETRY_MS);
    }
  }

  #draw(text, critique, { scores, verdict, table }) {
    const remarks = numberedRemarks(text, critique.remarks);
    const side = ([name, score]) =>
      html("p", html("b.soft", `${name} `), html("span.big-score", shown(score)));
    this.element.ariaBusy = false;
    this.#input.mark(remarks);
    showMessage(this.#error);
    const standing = html("p.verdict", `${verdict} `, html("span.soft.small", critique.facts));
    fill(this.#scores, Object.entries(scores).map(side), failureTag(critique), standing);
    fill(this.#margin, table, criticNotes(critique, remarks, this.#drawNote));
  }

  // A note acts on the first of its places. The next takes its turn once that is mended.
  #drawNote = ([remark, ...others]) => {
    const whenFresh = (action) => () => this.element.ariaBusy === "false" && action();
    const fix = (edit) =>
      button(
        edit.label,
        whenFresh(() => this.#input.replace(edit)),
        { class: edit.is_sure ? "fix" : "guess" },
      );
    const show =
      isPlaced(remark) &&
      button(
        "Show",
        whenFresh(() => this.#input.point(remark)),
        { class: "show" },
      );
    const cost = others.length ? `${others.length + 1} places` : remark.cost;
    return remarkNote({ ...remark, cost, number: null }, html("span.buttons", remark.fixes.map(fix), show));
  };

  #adoptOtherTabsText() {
    const { text } = latestVersion(this.#work);
    if (text === this.#input.box.value) return;
    this.#input.box.value = text;
    this.#input.mark([]);
    this.rescore();
  }
}
