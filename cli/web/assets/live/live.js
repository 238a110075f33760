// The live page: what each thing that a student does sets in motion.

import { byId } from "../common/elements.js";
import { needsCare } from "../run/unanswered.js";
import { saveVisit, setUpEarlierRuns } from "./earlier.js";
import { offerRevision, openRevision, rescoreRevision, setUpImprover } from "./improver.js";
import { closeLab, openAttempt, rescoreLab, setUpLab } from "./lab.js";
import { showPrompts } from "./prompts.js";
import { setUpRecordings } from "./recordings.js";
import { clearQuestion, readRequest, sealDraft, setUpRequest, writeRequest } from "./request.js";
import { readSettings, readSliders, setUpSettings, writeSettings } from "./settings.js";
import { revealTab, setUpTabs } from "./tabs.js";
import { keepDraft, setUpTexts } from "./texts.js";
import { Watch } from "./watch.js";

const SLIDING_PAUSE_MS = 250;

let slideTimer;
let isAdjusting = false; // a slider has started the run in progress

async function runLoop(form = { ...readRequest(), ...readSettings() }) {
  if (watch.isRunning && !isAdjusting) return;
  clearTimeout(slideTimer);
  isAdjusting = false;
  const visit = await watch.run(form, { onStart: startWatching });
  if (!visit) return;
  const [first] = visit.run.iterations;
  if (form.draft !== null) sealDraft();
  else if (first?.origin === "user") keepDraft(first.response, visit.run.session_metadata.prompt); // "Fix: …"
  if (visit.run.presentation.unanswered) closeLab();
  if (needsCare(visit.run) && form.draft === null) clearQuestion();
  offerRevision(visit);
}

function startWatching() {
  revealTab("watch");
  watch.playFromTheStart();
}

// The rules cost nothing, so their run is made again. Each adjustment of a run replaces the one before.
async function applySliders() {
  const { visit } = watch;
  rescoreLab();
  if (!visit?.form || visit.run.presentation.unanswered) return;
  byId("other-settings").hidden = visit.form.mode === "rule";
  if (visit.form.mode !== "rule" || (watch.isRunning && !isAdjusting)) return;
  isAdjusting = true;
  const fields = visit.isAdjusted ? { id: visit.id, isAdjusted: true } : { isAdjusted: true };
  const adjusted = await watch.run({ ...visit.form, ...readSliders() }, fields);
  if (adjusted) offerRevision(adjusted);
}

function onSlide() {
  rescoreRevision();
  clearTimeout(slideTimer);
  slideTimer = setTimeout(applySliders, SLIDING_PAUSE_MS);
}

function restoreInputs(form) {
  writeRequest(form);
  writeSettings(form);
}

function reopen(visit) {
  restoreInputs(visit.form);
  watch.show(visit);
  offerRevision(visit);
  revealTab("watch");
}

function openRecording(visit) {
  watch.show(visit);
  offerRevision(visit);
  startWatching();
}

function openDraft(request, id) {
  writeRequest(request, id);
  revealTab("watch", byId("request"));
  byId("draft").focus();
}

function onSelectTab(name) {
  if (name !== "watch") watch.pause();
  if (name !== "templates") return;
  const { run, form } = watch.visit ?? {};
  if (!run?.iterations.length || needsCare(run)) return showPrompts({ ...readRequest(), ...readSettings() });
  const draft = run.presentation.unanswered ? null : run.iterations[0].response;
  showPrompts({ ...form, prompt: run.session_metadata.prompt, draft }, run);
}

const watch = new Watch({
  askAbout(topic) {
    writeRequest({ prompt: `Explain ${topic}` });
    runLoop();
  },
  writeOwn: (prompt) => openDraft({ prompt, draft: "" }),
  rerun(sliders) {
    restoreInputs({ ...watch.visit.form, ...sliders });
    runLoop();
  },
  compete() {
    offerRevision(watch.visit);
    revealTab("improve");
  },
});

setUpRequest(runLoop);
setUpSettings(onSlide);
setUpImprover();
setUpLab(runLoop);
setUpRecordings(openRecording);
setUpEarlierRuns({ open: reopen, forgotten: () => watch.show(null) });
setUpTexts({
  draft: ({ id, prompt, text }) => openDraft({ prompt, draft: text }, id),
  revision(work) {
    openRevision(work);
    revealTab("improve");
  },
  lab(work) {
    openAttempt(work);
    revealTab("lab", byId("lab-editor"));
  },
});
setUpTabs(onSelectTab);
byId("save").addEventListener("click", () => saveVisit(watch.visit));
