// The sliders, the mode and the companion.

import { byId, fill, html, pageData } from "../common/elements.js";
import { capitalised, percent, shown } from "../common/format.js";
import { tabState } from "./storage.js";

let hasOwnWeights = false; // until one is moved, the server's exact weights apply

const weightInputs = () => [...byId("weights").querySelectorAll("input")];
export const companionNamed = (name) =>
  pageData.companions.find((companion) => companion.name === name) ?? pageData.companions[0];

export function readSliders() {
  const weights = Object.fromEntries(weightInputs().map((input) => [input.name, input.valueAsNumber]));
  return {
    iterations: byId("rounds").valueAsNumber,
    threshold: byId("threshold").valueAsNumber,
    weights: hasOwnWeights ? weights : null,
  };
}

export const readSettings = () => ({
  mode: byId("mode").value,
  companion: byId("companion").value,
  ...readSliders(),
});

// What is left out takes the companion's value.
export function writeSettings({ mode, companion: name, iterations, threshold, weights }) {
  const companion = companionNamed(name);
  byId("mode").value = pageData.allows_api && mode === "api" ? "api" : "rule";
  byId("companion").value = companion.name;
  byId("rounds").value = iterations ?? companion.rounds;
  byId("threshold").value = threshold ?? companion.threshold;
  hasOwnWeights = Boolean(weights);
  for (const input of weightInputs())
    input.value = weights?.[input.name] ?? companion.weights[input.name] * 100;
  rememberSettings();
}

function rememberSettings() {
  const label = (input, text) => {
    fill(byId(`${input.id}-value`), text);
    input.ariaValueText = text;
  };
  const total = weightInputs().reduce((sum, input) => sum + input.valueAsNumber, 0);
  for (const input of weightInputs()) label(input, percent(input.valueAsNumber / (total || 1)));
  label(byId("rounds"), byId("rounds").value);
  label(byId("threshold"), shown(byId("threshold").valueAsNumber));
  tabState.set("settings", readSettings());
}

function slider(id, title, attributes) {
  const value = html("b", { id: `${id}-value`, "aria-hidden": true });
  const input = html("input", { id, type: "range", min: 0, ...attributes });
  return html("label", { for: id }, html("span.row.spread", title, value), input);
}

function drawControls() {
  const weightSlider = (name, index) => slider(`weight-${index}`, capitalised(name), { name, max: 100 });
  const option = ({ name }) => html("option", { value: name }, capitalised(name));
  fill(
    byId("limits"),
    slider("rounds", "Rounds", { max: pageData.most_rounds }),
    slider("threshold", "Threshold", { max: 10, step: 0.1 }),
  );
  fill(byId("weights"), Object.keys(pageData.companions[0].weights).map(weightSlider));
  fill(byId("companion"), pageData.companions.map(option));
  if (!pageData.allows_api) Object.assign(byId("mode").options[1], { disabled: true, text: "API (off)" });
}

export function setUpSettings(onSlide) {
  drawControls();
  writeSettings(tabState.get("settings") ?? {});
  byId("weights").addEventListener("input", () => (hasOwnWeights = true));
  byId("settings").addEventListener("input", (event) => {
    rememberSettings();
    if (event.target.type === "range") onSlide();
  });
  byId("companion").addEventListener("change", () =>
    writeSettings({ mode: byId("mode").value, companion: byId("companion").value }),
  );
  byId("reset-weights").addEventListener("click", () => {
    writeSettings({ ...readSettings(), weights: null });
    onSlide();
  });
}
