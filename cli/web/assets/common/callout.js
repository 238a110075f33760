// A box of notes that opens under a piece of text. One is open at a time.

import { fill, html } from "./elements.js";
import { markedText, pin, remarkNote } from "./findings.js";

const callout = html("ul.notes.callout", { role: "status" });

// `anchor` is an element inside a `.sheet`.
export function openCallout(anchor, notes) {
  const sheet = anchor.closest(".sheet");
  sheet.append(fill(callout, notes));
  const line = [...anchor.getClientRects()].at(-1);
  const frame = sheet.getBoundingClientRect();
  const left = Math.min(line.left - frame.left, sheet.clientWidth - callout.offsetWidth);
  callout.style.left = `${Math.max(0, left)}px`;
  callout.style.top = `${line.bottom - frame.top + sheet.scrollTop + 4}px`;
  callout.scrollIntoView({ block: "nearest" });
}

export const closeCallout = () => callout.remove();

export function explainedOnTap(element, drawNotes) {
  element.addEventListener("click", () => openCallout(element, drawNotes()));
  return element;
}

// A text to read, with a number after each finding.
export function annotatedText(text, remarks) {
  const decorate = (mark, covering, markEnd) => {
    const numbers = new Set(covering.filter(({ end }) => end === markEnd).map(({ number }) => number));
    const marked = html("span.explained", mark, [...numbers].map(pin));
    return explainedOnTap(marked, () => covering.map((remark) => remarkNote(remark)));
  };
  return html("div.text", { dir: "auto" }, markedText(text, remarks, decorate));
}

addEventListener("pointerdown", (event) => callout.contains(event.target) || closeCallout());
addEventListener("keydown", (event) => event.key === "Escape" && closeCallout());
