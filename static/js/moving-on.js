// For a page that follows the game by itself. Leaving cancels any form or link that is on its way,
// and the news of a form often comes before its answer. So those go first, and so does typing.

import { showBanner } from "./banners.js";
import { carryEverything, carryOtherForms } from "./carrying.js";
import { html } from "./desk/dom.js";
import { fieldsIn, isTyped } from "./typing.js";

const RETRY_MS = 1000;
// A download, or the browser's Stop, starts like any other departure but leaves the page here.
const PATIENCE_MS = 30000;
const DOUBLE_CLICK_MS = 1500;
const TYPING_PAUSE_MS = 2500;
const MOVED_ON = "The game has moved on. This page waits, so that what you have typed is not lost.";
let leftAt = -Infinity;
let typedAt = -Infinity;
let timer;

for (const type of ["submit", "beforeunload"]) {
  addEventListener(type, (event) => {
    if (!event.defaultPrevented) leftAt = performance.now();
  });
}
addEventListener("input", (event) => event.isTrusted && (typedAt = performance.now()));

/** Resolves once a change to the page could not put another button under a second click. */
export async function afterAnyDoubleClick() {
  const wait = leftAt + DOUBLE_CLICK_MS - performance.now();
  if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
}

/**
 * Loads `address` once nothing would be lost by it. A later call replaces this one. It opens at the
 * top, unless `inPlace` keeps the scroll and the focus. `news` is shown if a form holds it back.
 * @param {{ address?: string, wait?: number, inPlace?: boolean, news?: string }} [how]
 */
export function moveOn({ address = location.pathname + location.search, wait = 0, inPlace = false, news = MOVED_ON } = {}) {
  const leave = () => {
    if (inPlace) carryEverything();
    else {
      carryOtherForms(null);
      scrollTo({ top: 0, behavior: "instant" });
    }
    // Not a reload, which would send a refused form again.
    location.replace(address);
  };
  const attempt = () => {
    const now = performance.now();
    const busy = now - leftAt < PATIENCE_MS || now - typedAt < TYPING_PAUSE_MS;
    if (holdsTyping()) showBanner("outdated", news, " ", html("button", { class: "button small", onclick: leave }, "Show it now"));
    else if (!busy) return leave();
    timer = setTimeout(attempt, RETRY_MS);
  };
  clearTimeout(timer);
  timer = setTimeout(attempt, wait);
}

// A page that answers a refused form was served with the typing in it.
function holdsTyping() {
  return Boolean(document.querySelector("[data-posted]")) || fieldsIn(document).some((field) => field.form && isTyped(field));
}
