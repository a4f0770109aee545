// Turning clicks into order text. The server alone judges it.

import { button, byId, html, redraw } from "./dom.js";
import { withRules } from "./manual.js";
import { orders } from "./orders.js";

const TOAST_MS = 6000;
let toastTimer;

export function toast(tone, ...content) {
  clearTimeout(toastTimer);
  redraw(byId("toast"), html("div", { class: `notice ${tone}` }, content));
  toastTimer = setTimeout(() => redraw(byId("toast")), ["danger", "warning"].includes(tone) ? 2 * TOAST_MS : TOAST_MS);
}

/** Says why the orders were not saved, for no longer than that is so. */
export function toastFailure(opening) {
  toast("danger", html("span", { class: "failure" }, `${opening} ${orders.failure}`));
}

orders.addEventListener("answer", () => {
  if (!orders.failure && byId("toast").querySelector(".failure")) redraw(byId("toast"));
});

/** Changes the orders and says what came of it, with a way back. With no summary, only trouble is told. */
export async function amend(summary, rewrite) {
  const known = new Set(orders.answer.problems.map((problem) => problem.message));
  const warned = new Set(orders.answer.warnings);
  const wasReady = orders.ready;
  const { before, after } = await orders.change(rewrite);
  const problem = orders.answer.problems.find(({ message }) => !known.has(message));
  const warning = orders.answer.warnings.find((each) => !warned.has(each));
  const undo = button("Undo", () => {
    redraw(byId("toast"));
    orders.change((lines) => (orders.text === after ? before.split("\n") : lines));
  });
  if (orders.failure) {
    toastFailure("Not saved yet.");
  } else if (problem) {
    toast("danger", html("span", {}, `Line ${problem.line}: `, withRules(problem.message, after.split("\n")[problem.line - 1] ?? "")), undo);
  } else if (summary || wasReady) {
    const more = [warning && html("b", {}, warning), wasReady && "You are no longer ready."].filter(Boolean);
    toast(warning ? "warning" : "good", html("span", {}, summary, more.map((line) => html("div", {}, line))), undo);
  } else {
    redraw(byId("toast"));
  }
}

/** Adds a line inside the block, since nothing after END is read. */
export function withLine(lines, line) {
  const end = lines.findIndex((text) => /^\s*END[\s.;!]*(#.*)?$/i.test(text));
  return lines.toSpliced(end < 0 ? lines.length : end, 0, line);
}

/**
 * Writes an order, in place of the first line that `replaces` picks, if any.
 * @param {string} order
 * @param {(text: string, number: number) => boolean} [replaces]
 */
export function give(order, replaces = () => false) {
  return amend(html("code", {}, order), (lines, current) => {
    const index = lines.findIndex((text, at) => replaces(text, current ? at + 1 : NaN));
    return index < 0 ? withLine(lines, order) : lines.with(index, order);
  });
}

export function withdraw(number) {
  const line = orders.answered.split("\n")[number - 1].trim();
  return amend(["Cancelled ", html("code", {}, line)], (lines) => {
    const index = lines.findLastIndex((text) => text.trim() === line);
    return lines.filter((_, at) => at !== index);
  });
}
