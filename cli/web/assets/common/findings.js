// What the critic found, as marks in a text and as a list of notes with the same numbers.

import { folded, html } from "./elements.js";
import { counted } from "./format.js";

const NOTES_IN_VIEW = 5;
const LONGEST_PHRASE = 50; // characters; a longer finding is only underlined, so the short ones stand out

export const pin = (number) => html("span.pin", { "data-number": number });
export const note = (sign, ...contents) => html("li", sign, html("span", contents));
export const isPlaced = ({ start, end }) => end > start; // else it is about the text as a whole

// The costliest first, with one number for each message. The server counts offsets in code points, as
// Python does, and JavaScript counts UTF-16 units.
export function numberedRemarks(text, remarks) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  const inUnits = (span) => ({ ...span, start: offsets[span.start], end: offsets[span.end] });
  const numbers = new Map();
  return [...remarks]
    .sort((a, b) => b.points - a.points)
    .map((remark) => {
      if (isPlaced(remark) && !numbers.has(remark.message)) numbers.set(remark.message, numbers.size + 1);
      const span = withoutNextInitial(text, inUnits(remark));
      return { ...span, fixes: remark.fixes?.map(inUnits), number: numbers.get(remark.message) };
    });
}

// A phrase to cut takes in the next word's first letter, which needs a capital. Its mark stops before that.
function withoutNextInitial(text, span) {
  const endsInAWord = span.end - span.start > 2 && /^ \p{L}{2}/u.test(text.slice(span.end - 2, span.end + 1));
  return endsInAWord ? { ...span, end: span.end - 2 } : span;
}

// The text in pieces. `decorate(mark, remarks)` gets each mark with the remarks on it, the narrowest first.
export function markedText(text, remarks, decorate = (mark) => mark) {
  const length = ({ start, end }) => end - start;
  const placed = remarks.filter(isPlaced).sort((a, b) => length(a) - length(b));
  const holds = (outer, inner) =>
    length(inner) < length(outer) && outer.start <= inner.start && inner.end <= outer.end;
  const isBroad = (remark) => length(remark) > LONGEST_PHRASE || placed.some((other) => holds(remark, other));
  const cuts = [...new Set([0, text.length, ...placed.flatMap(({ start, end }) => [start, end])])];
  return cuts
    .sort((a, b) => a - b)
    .map((cut, index) => {
      const piece = text.slice(cut, cuts[index + 1]);
      const covering = placed.filter(({ start, end }) => start <= cut && cut < end);
      if (!covering.length) return piece;
      const selector = isBroad(covering[0]) ? "mark.broad" : "mark";
      return decorate(html(selector, { "data-start": cut }, piece), covering, cut + piece.length);
    });
}

// Several lines are a command's output, which ends with its summary.
const asPrinted = (words) => (words.includes("\n") ? folded(lastLine(words), html("pre", words)) : words);
export const lastLine = (words) => words.trim().split("\n").at(-1);

export function remarkNote({ number, message, cost, rule, is_major: isMajor }, ...extras) {
  const words = [isMajor && html("b.bad", "Major: "), asPrinted(message), html("small", `${cost} · ${rule}`)];
  return note(number ? pin(number) : html("b", "•"), words, extras);
}

export function checkNote({ passed, reason }) {
  const [sign, outcome] = passed ? [html("b.good", "✓"), "passed"] : [html("b.bad", "✕"), "failed"];
  return note(sign, html("b", `Check ${outcome}: `), asPrinted(reason));
}

export const warningNote = (warning) => note(html("b", "!"), warning);

// Remarks that share a message share a note. `drawNote` gets them together.
export function criticNotes(critique, remarks, drawNote = countedNote) {
  const { checks, weaknesses, findings_omitted: omitted } = critique;
  const messages = [...new Set(remarks.map(({ message }) => message))];
  const notes = [
    ...checks.filter(({ passed }) => !passed).map(checkNote),
    ...messages.map((message) => drawNote(remarks.filter((remark) => remark.message === message))),
    ...(remarks.length || checks.length ? [] : weaknesses.map((weakness) => note(html("b", "•"), weakness))),
    ...checks.filter(({ passed }) => passed).map(checkNote),
  ];
  if (omitted) notes.push(note(html("b", "…"), `${counted(omitted, "smaller finding")} not shown.`));
  return notes.length ? noteList(notes) : html("p.soft", "The critic found nothing to take points for.");
}

function countedNote([first, ...others]) {
  return remarkNote({ ...first, cost: others.length ? `${others.length + 1} places` : first.cost });
}

export function noteList(notes) {
  const rest = notes.slice(NOTES_IN_VIEW);
  return html(
    "div.note-list",
    html("ul.notes", notes.slice(0, NOTES_IN_VIEW)),
    rest.length > 0 && folded(`${rest.length} more`, html("ul.notes", rest)),
  );
}
