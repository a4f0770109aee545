// Every order in force, beside the piece that it is for, with the way to take it back.

import { html } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { cancel, withdraw } from "./commands.js";
import { act } from "./controls.js";
import { game, isShip, me, onTable, ordersFor } from "./game.js";

/**
 * @typedef {object} InForce As the API gives it.
 * @property {string} subject
 * @property {string} text
 * @property {Record<string, any>} order
 * @property {boolean} standing
 * @property {number} line
 * @property {boolean} shared
 * @property {string} cancel
 * @property {string[]} systems
 */
/** @typedef {{line: number, message: string, command?: string}} Problem */

/** @param {number} line */
const lineAt = (line) => orders.answered.split("\n")[line - 1].trim();

/** @type {(text: string, id: string) => string} */
const without = (text, id) => (id ? text.replace(RegExp(` ${id}\\b`), "") : text);

/**
 * The lines for a piece that the server will not obey, each with the reason.
 * @param {string} id
 * @returns {{text: string, message: string}[]}
 */
export function refusedFor(id) {
  /** @type {Problem[]} */
  const problems = game.current ? orders.answer.problems : [];
  return problems
    .filter(({ command }) => !command)
    .map(({ line, message }) => ({ text: lineAt(line), message }))
    .filter(({ text }) => subjectOf(text) === id);
}

/** @param {string} text A line is the whole fleet's unless it begins with one of the side's own. */
function subjectOf(text) {
  const words = text.toUpperCase().split(/\s+/);
  const word = words[words[0] === "CANCEL" ? 2 : 1];
  return game.find(word)?.side === me && words[0] !== "PRIZE" ? word : "";
}

/**
 * @param {string} shown
 * @param {string} text the whole order, which names its ×
 * @param {(() => unknown) | false} undo
 * @param {string} [remark]
 */
function chip(shown, text, undo, remark) {
  const names = { "aria-label": `Cancel ${text}`, "data-key": `cancel ${text}` };
  return html(
    "li",
    {},
    html("span", {}, html("code", {}, shown), remark && html("small", {}, remark)),
    game.commanding && undo && act("×", undo, { class: "button small quiet", ...names }),
  );
}

/** @type {(entry: InForce, beside: string) => HTMLElement} */
function given(entry, beside) {
  const { text, line, shared, standing } = entry;
  const written = line > 0 && !shared && lineAt(line);
  const undo = written ? () => withdraw(written) : Boolean(entry.cancel) && (() => cancel(entry));
  const remark = standing && !entry.cancel ? "under way" : "";
  return chip(without(text, beside), text, undo, remark);
}

/** @type {(id: string, beside: string) => HTMLElement[]} */
function refusals(id, beside) {
  return refusedFor(id).map(({ text, message }) => {
    const item = chip(without(text, beside), text, () => withdraw(text), `Refused: ${message}`);
    item.classList.add("refused");
    return item;
  });
}

/** @type {(items: HTMLElement[], otherwise?: string | false) => HTMLElement | false} */
const strip = (items, otherwise) =>
  (items.length > 0 || Boolean(otherwise)) &&
  html(
    "ul",
    { class: "in-force strip" },
    items.length ? items : html("li", { class: "none" }, otherwise),
  );

/**
 * @param {string} id
 * @param {string | false} [otherwise] what to say if there is none
 */
export function inForce(id, otherwise) {
  /** @type {{id: string, carrier: string}[]} */
  const groups = game.view.groups;
  // A group that is aboard, or on the ground, has no place of its own in the list.
  const unlisted = groups.filter((group) => group.carrier === id && !onTable(group));
  return strip(
    [id, ...unlisted.map((group) => group.id)].flatMap((it) => chips(it, id)),
    otherwise,
  );
}

/** @type {(id: string, beside: string) => HTMLElement[]} */
const chips = (id, beside) => [
  ...ordersFor(id).map((/** @type {InForce} */ entry) => given(entry, beside)),
  ...refusals(id, beside),
];

/** The side's own orders, and those that several ships share, to be taken back at one stroke. */
export function fleetInForce() {
  /** @type {InForce[]} */
  const all = orders.answer.in_force;
  const lines = new Set(all.filter(({ shared }) => shared).map(({ line }) => lineAt(line)));
  const written = [...lines].map((line) => chip(line, line, () => withdraw(line)));
  return strip([...written, ...alike(all), ...chips("", "")]);
}

/** @param {InForce[]} all Standing orders are kept ship by ship, so like ones are gathered. */
function alike(all) {
  /** @type {Map<string, InForce[]>} */
  const kinds = new Map();
  for (const entry of all.filter(({ standing, cancel }) => standing && cancel)) {
    const shown = without(entry.text, entry.subject);
    kinds.set(shown, [...(kinds.get(shown) ?? []), entry]);
  }
  return [...kinds]
    .filter(([, entries]) => entries.length > 1)
    .map(([shown, entries]) => {
      const remark = `for ${entries.length} ${isShip(game.find(entries[0].subject)) ? "ships" : "groups"}`;
      return chip(shown, `${shown} ${remark}`, () => cancel(...entries), remark);
    });
}
