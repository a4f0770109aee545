// The tabs beside the map.

import { byId } from "./dom.js";
import { thisTab } from "./shelf.js";

const tabs = [...document.querySelectorAll("[role=tab]")];
const panelOf = (tab) => tab.getAttribute("aria-controls");
let stage;

export function showTab(name) {
  for (const tab of tabs) {
    const chosen = panelOf(tab) === name;
    tab.setAttribute("aria-selected", chosen);
    tab.tabIndex = chosen ? 0 : -1;
    byId(panelOf(tab)).hidden = !chosen;
  }
  thisTab.set("tab", { stage, name });
}

/** A new `now` opens on the `usual` tab, and a reload stays where it was. */
export function startTabs(now, usual) {
  stage = now;
  const last = thisTab.get("tab");
  showTab(last?.stage === stage && byId(last.name) ? last.name : usual);
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => {
      showTab(panelOf(tab));
      // Tabs that have stuck to the top of a phone would open their sheet partway down.
      scrollBy(0, Math.min(0, byId(panelOf(tab)).parentElement.getBoundingClientRect().top - tab.getBoundingClientRect().bottom));
      // On a phone the tabs lie under the map, and what they open would be out of sight.
      scrollBy(0, Math.max(0, tab.getBoundingClientRect().top - innerHeight / 2));
    });
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      const next = tabs.at((index + step) % tabs.length);
      next.focus();
      next.click();
    });
  });
}
