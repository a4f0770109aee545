// The parts that the controls beside the table are made of.

import { button, byId, html } from "../desk/dom.js";
import { game, isEnemy } from "./game.js";
import { showAll } from "./table.js";

/** @typedef {{id: string, name?: string}} Piece */
/** @typedef {[number, number]} Point */
/**
 * @typedef {object} Tool What the next tap on the table means.
 * @property {string} hint
 * @property {(point: Point, piece?: Piece) => void} use
 * @property {{arcs: string[], reach: number}} [sectors]
 */

/** @type {(label: string, action: () => unknown, more?: object) => HTMLElement} */
export const act = (label, action, more = {}) =>
  button(label, action, { "data-key": label, ...more });

/** @type {(title: unknown, ...content: unknown[]) => HTMLElement} */
export const section = (title, ...content) =>
  html("section", { class: "station" }, html("h3", {}, title), content);

/** @type {(...content: unknown[]) => HTMLElement} */
export const row = (...content) => html("div", { class: "controls" }, content);

/** @type {(piece: Piece) => string} */
export const named = (piece) => `${piece.id} ${piece.name ?? "fighters"}`;

/** @type {() => Piece[]} */
export const enemyShips = () =>
  game.view.ships.filter(
    (/** @type {{side: string, status: string}} */ ship) =>
      isEnemy(ship) && ship.status === "active",
  );

/** @param {string} label */
export const menuKey = (label) => `${game.selected} ${label}`;

/**
 * A button that opens a list, so that nothing is ordered until an entry is pressed.
 * @template T
 * @param {string} label
 * @param {T[]} entries
 * @param {(entry: T) => unknown} choose
 * @param {(entry: T) => string} describe
 */
export function menu(label, entries, choose, describe = (it) => named(/** @type {Piece} */ (it))) {
  const key = menuKey(label);
  const open = game.menu === key;
  const entry = (/** @type {T} */ each) =>
    act(describe(each), () => {
      game.set({ menu: null });
      choose(each);
    });
  return (
    entries.length > 0 && [
      act(`${label}…`, () => game.set({ menu: open ? null : key, tool: null }), {
        "aria-expanded": String(open),
      }),
      open && html("div", { class: "controls menu" }, entries.map(entry)),
    ]
  );
}

/**
 * A button after which the next tap on the table completes an order.
 * @param {string} label
 * @param {Tool} tool
 */
export function pointAt(label, tool) {
  const held = game.tool?.hint === tool.hint;
  const press = () => {
    game.set({ tool: held ? null : tool, menu: null });
    if (held) return;
    showAll();
    byId("table")?.focus();
  };
  return act(label, press, { "aria-pressed": String(held) });
}
