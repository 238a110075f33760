// The four activities, of which one is on show.

import { byId } from "../common/elements.js";
import { tabState } from "./storage.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => tab.getAttribute("aria-controls");

let onSelect;

function selectTab(name) {
  for (const tab of tabs) {
    const isChosen = panelOf(tab) === name;
    [tab.ariaSelected, tab.tabIndex] = [isChosen, isChosen ? 0 : -1];
    byId(panelOf(tab)).hidden = !isChosen;
  }
  document.body.dataset.tab = name;
  tabState.set("tab", name);
  onSelect(name);
}

// On a phone the activity is below the form, and above the lists that lead to it.
export function revealTab(name, place = byId(name)) {
  selectTab(name);
  const { top } = place.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 3) place.scrollIntoView();
}

export function setUpTabs(listener) {
  onSelect = listener;
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => selectTab(panelOf(tab)));
    tab.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[
        event.key
      ];
      if (next === undefined) return;
      event.preventDefault();
      selectTab(panelOf(tabs.at(next)));
      tabs.at(next).focus();
    });
  });
  selectTab(tabState.get("tab") ?? "watch");
}
