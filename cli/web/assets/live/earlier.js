// A student's earlier runs, which stay in this browser tab.
//
// A visit is { id, time, form, run, seconds, nearby }: a run, with what was sent to start it.

import { button, byId, fill, html } from "../common/elements.js";
import { download } from "../common/export.js";
import { capitalised, clockTime, counted, shown } from "../common/format.js";
import { tabState } from "./storage.js";

const MOST_EARLIER_RUNS = 12;

let visits = tabState.get("runs") ?? []; // the newest first
let onOpen;

export const earlierVisit = (id) => visits.find((visit) => visit.id === id);

// Where storage is full, the oldest runs last only until the page is reloaded.
function storeVisits(kept) {
  visits = kept.slice(0, MOST_EARLIER_RUNS);
  let count = visits.length;
  while (!tabState.set("runs", visits.slice(0, count)) && count > 0) count--;
}

// The rules always give the same run for the same form, so one copy of it is enough.
export function rememberVisit(visit) {
  const isRepeat = ({ form }) => form.mode === "rule" && JSON.stringify(form) === JSON.stringify(visit.form);
  storeVisits([visit, ...visits.filter((other) => other.id !== visit.id && !isRepeat(other))]);
}

function describe({ form, run, time }) {
  const { initial_score: first, final_score: best, threshold } = run.session_metadata;
  const isGraded = best !== null && !run.presentation.unanswered;
  const facts = [
    isGraded ? `${shown(first)} → ${shown(best)}` : "No answer",
    clockTime(time),
    `up to ${counted(form.iterations, "round")}`,
    `threshold ${shown(threshold)}`,
    form.weights && `weights ${Object.values(form.weights).join("/")}`,
    form.companion !== "none" && capitalised(form.companion),
    form.mode === "api" && "API",
  ];
  const title = form.draft === null ? form.prompt : `My text: ${form.draft}`;
  return [html("span", title.slice(0, 80)), html("small", facts.filter(Boolean).join(" · "))];
}

export function listVisits(currentId) {
  const item = (visit) => {
    const open = () => {
      onOpen(visit);
      byId("earlier-runs").querySelector("[aria-current=true]").focus({ preventScroll: true });
    };
    return html("li", button(describe(visit), open, { "aria-current": visit.id === currentId }));
  };
  fill(byId("earlier-runs"), visits.map(item));
  byId("earlier").hidden = !visits.length;
  byId("save").disabled = !earlierVisit(currentId);
}

// As a history, which `report` opens. What was added to draw it is left out.
export function saveVisit({ run: { presentation, ...history } }) {
  const iterations = history.iterations.map(({ remarks, revision, ...entry }) => entry);
  download("history.json", JSON.stringify({ ...history, iterations }, null, 2), "application/json");
}

export function setUpEarlierRuns({ open, forgotten }) {
  onOpen = open;
  byId("forget").addEventListener("click", () => {
    storeVisits([]);
    forgotten();
  });
}
