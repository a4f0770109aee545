// The tabs beside the map.

import { keepClearOfTabs } from "./clear-of-tabs.js";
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

/** Under tabs that have stuck to the top of a phone, a new sheet would open partway down. */
export function sheetFromItsStart() {
  const sheets = document.querySelector(".sheets");
  scrollBy(0, Math.min(0, sheets.getBoundingClientRect().top - tabs[0].getBoundingClientRect().bottom));
}

/** For a new turn. Whoever is typing is left where they are. */
export function toTheTop() {
  if (document.activeElement?.matches("textarea, input:not([type=range])")) return;
  for (const scrolled of [window, document.querySelector(".sheets")]) scrolled.scrollTo({ top: 0, behavior: "instant" });
}

/** A new `now` opens at the top and on the `usual` tab, and a reload stays where it was. */
export function startTabs(now, usual) {
  stage = now;
  const last = thisTab.get("tab");
  showTab(last?.stage === stage && byId(last.name) ? last.name : usual);
  // The browser puts the old scroll back as the page loads, so this waits for that.
  if (last && last.stage !== stage) addEventListener("pageshow", () => requestAnimationFrame(toTheTop), { once: true });
  keepClearOfTabs(byId("toast"));
  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => {
      showTab(panelOf(tab));
      sheetFromItsStart();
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
