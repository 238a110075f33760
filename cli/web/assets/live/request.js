// The two ways in. Each has boxes of its own, so nothing is sent that cannot be seen.

import { byId, pageData } from "../common/elements.js";
import { newId, tabState } from "./storage.js";
import { keepDraft, saveWork } from "./texts.js";

const LONGEST_QUESTION = 250; // characters
const BOXES = ["prompt", "draft", "task"];
const requestForm = byId("request");

let draftId = newId(); // under which the text in the draft box is saved

export function readRequest() {
  if (requestForm.way.value === "ask") return { prompt: byId("prompt").value, draft: null };
  return { prompt: byId("task").value, draft: byId("draft").value };
}

// The text that was in the draft box stays among the student's texts, as does one pasted as a question.
export function writeRequest({ prompt, draft = null }, id = newId()) {
  requestForm.way.value = draft === null ? "ask" : "improve";
  const question = byId("prompt").value;
  if (draft === null && question !== prompt && question.length > LONGEST_QUESTION) keepDraft(question, "");
  if (draft === null) byId("prompt").value = prompt;
  else [byId("task").value, byId("draft").value, draftId] = [prompt, draft, id];
  rememberRequest();
}

// So that the next person at this computer does not see it. A long text may be a story, and stays.
export function clearQuestion() {
  if (byId("prompt").value.length <= LONGEST_QUESTION) writeRequest({ prompt: "" });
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
