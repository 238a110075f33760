// The two ways in. Each has boxes of its own, so nothing is sent that cannot be seen.

import { byId, pageData } from "../common/elements.js";
import { newId, tabState } from "./storage.js";
import { saveWork } from "./texts.js";

const BOXES = ["prompt", "draft", "task"];
const requestForm = byId("request");

let draftId = newId(); // under which the text in the draft box is saved

export function readRequest() {
  if (requestForm.way.value === "ask") return { prompt: byId("prompt").value, draft: null };
  return { prompt: byId("task").value, draft: byId("draft").value };
}

// The text that was in the draft box stays among the student's texts.
export function writeRequest({ prompt, draft = null }, id = newId()) {
  requestForm.way.value = draft === null ? "ask" : "improve";
  if (draft === null) byId("prompt").value = prompt;
  else [byId("task").value, byId("draft").value, draftId] = [prompt, draft, id];
  rememberRequest();
}

// Once a draft has run, what is typed next is saved beside it and not over it.
export function sealDraft() {
  draftId = newId();
  rememberRequest();
}

function rememberRequest() {
  const way = requestForm.way.value;
  byId("way-ask").hidden = way !== "ask";
  byId("way-improve").hidden = way !== "improve";
  tabState.set("request", { way, draftId, boxes: BOXES.map((id) => byId(id).value) });
}

function saveDraft() {
  saveWork({ id: draftId, kind: "draft", text: byId("draft").value, prompt: byId("task").value });
}

export function setUpRequest(onSubmit) {
  const saved = tabState.get("request") ?? { way: "ask", draftId, boxes: [pageData.prompt, "", ""] };
  BOXES.forEach((id, index) => (byId(id).value = saved.boxes[index]));
  [requestForm.way.value, draftId] = [saved.way, saved.draftId];
  rememberRequest();
  requestForm.addEventListener("input", rememberRequest);
  byId("way-improve").addEventListener("input", saveDraft);
  requestForm.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
}
