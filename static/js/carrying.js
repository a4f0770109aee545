// Takes what is typed across a load of the same page: when another of its forms is sent, and when
// it reloads by itself.

import { recall, remember } from "./tab-memory.js";
import { caretIn, entriesOf, fieldsIn, fillIn, putCaret } from "./typing.js";

const FRESH_MS = 120_000;
const topic = `carried:${location.pathname}`;

/** @param {HTMLFormElement | null} sent */
export function carryOtherForms(sent) {
  const others = fieldsIn(document).filter(({ form }) => form?.method === "post" && form !== sent);
  remember(topic, { at: Date.now(), entries: entriesOf(others), open: [], scrolls: [] });
}

/** The order editor keeps its own draft, and knows when that has become out of date. */
export function carryEverything() {
  const fields = fieldsIn(document).filter(({ id }) => id !== "order-text");
  const scrolled = ["html", ".sheets"];
  remember(topic, {
    at: Date.now(),
    entries: entriesOf(fields),
    caret: caretIn(document),
    open: [...document.querySelectorAll("details[id][open]")].map(({ id }) => id),
    scrolls: scrolled.map((selector) => [selector, document.querySelector(selector)?.scrollTop]),
  });
}

export function unpack() {
  const carried = recall(topic);
  if (!carried || Date.now() - carried.at > FRESH_MS) return;
  for (const field of fillIn(document, carried.entries)) {
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const id of carried.open) document.getElementById(id)?.setAttribute("open", "");
  putCaret(document, carried.caret ?? null);
  for (const [selector, top] of carried.scrolls) {
    document.querySelector(selector)?.scrollTo({ top, behavior: "instant" });
  }
}
