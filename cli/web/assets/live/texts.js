// Whatever a student types is saved at each key press, and only the student deletes it.
//
// A piece of work is { id, kind, text, prompt, time }. Its kind is "draft", "revision" or "lab". The last two
// also hold what their editor needs, such as `start`: the text that the student was given.

import { button, byId, fill, html } from "../common/elements.js";
import { clockTime } from "../common/format.js";
import { newId, tabState, textStore } from "./storage.js";

const KIND_NAMES = { draft: "Draft", revision: "Revision", lab: "Lab attempt" };
const EXCERPT_LENGTH = 80; // characters

let openers; // by kind

export function saveWork(work) {
  const isWorthKeeping = work.text.trim() && work.text !== work.start;
  if (isWorthKeeping) byId("storage-error").hidden = textStore.set(work.id, { ...work, time: Date.now() });
  else textStore.remove(work.id);
  listTexts();
}

export function keepDraft(text, prompt) {
  const isKept = textStore.values().some((work) => work.text === text);
  if (!isKept) saveWork({ id: newId(), kind: "draft", text, prompt });
}

export const latestVersion = (work) => ({ ...work, text: textStore.get(work.id)?.text ?? work.start });

// The same exercise again gets the student's text back.
export function workOn(exercise) {
  const isSame = (work) => ["kind", "prompt", "start"].every((field) => work[field] === exercise[field]);
  return latestVersion({ ...exercise, id: textStore.values().find(isSame)?.id ?? newId() });
}

function listTexts() {
  const item = (work) => {
    const facts = [KIND_NAMES[work.kind], clockTime(work.time), work.prompt].filter(Boolean).join(" · ");
    const label = [html("span", work.text.slice(0, EXCERPT_LENGTH)), html("small", facts)];
    return html(
      "li",
      button(label, () => openers[work.kind](textStore.get(work.id) ?? work)),
    );
  };
  const newestFirst = textStore.values().sort((a, b) => b.time - a.time);
  fill(byId("text-list"), newestFirst.map(item));
  byId("texts").hidden = !newestFirst.length;
}

// For a shared computer, so the runs go too: they hold copies of the drafts.
function deleteTexts() {
  if (!confirm("Delete your texts and your runs from this browser? This cannot be undone.")) return;
  textStore.clear();
  tabState.clear();
  location.reload();
}

export function setUpTexts(openersByKind) {
  openers = openersByKind;
  byId("delete-texts").addEventListener("click", deleteTexts);
  addEventListener("storage", listTexts); // another browser tab has saved one
  listTexts();
}
