// Standing orders: the list of those in force, each with its Cancel, and what they add this turn.

import { button, byId, html, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { amend, give, withLine } from "../desk/writing.js";
import { game, resourceFree } from "./game.js";

/** @typedef {{ order: string, cancel: string, hex: string | null, fleet: string | null }} InForce */

/** @returns {InForce[]} Those that will stand once this turn's orders are given. */
export const inForce = () => orders.answer.in_force;

/** @type {(order?: string) => boolean} */
const stands = (order) => inForce().some((each) => each.order === order);
/** @type {(lines: string[], order: string) => boolean} */
const has = (lines, order) => lines.some((line) => line.trim() === order);
/** @type {(lines: string[], order: string) => string[]} */
const without = (lines, order) => lines.filter((line) => line.trim() !== order);

/** @type {Map<string, { checked: boolean }>} By order, the last tick that is still on its way. */
const unanswered = new Map();

export function startStanding() {
  const [sheet, added] = [
    html("section", { id: "standing", class: "standing" }),
    html("section", { class: "standing" }),
  ];
  byId("forecast")?.before(sheet, added);
  const draw = () => {
    redraw(sheet, whole());
    redraw(added, thisTurn());
  };
  orders.addEventListener("answer", draw);
  draw();
}

function whole() {
  if (!game.editable && !inForce().length) return [];
  return [
    html("h3", {}, "Standing orders"),
    standingList(inForce()),
    game.editable && [
      toggle("The computer scouts and posts pickets", "DELEGATE SCOUTING", "STOP SCOUTING"),
      toggle("Every fleet leaves pickets", "ALWAYS PICKET ALL", "STOP PICKETING ALL"),
      !resourceFree &&
        toggle("Every fleet rearms at yards", "ALWAYS REARM ALL", "STOP REARMING ALL"),
      html(
        "p",
        { class: "help" },
        `More are under each fleet${resourceFree ? "" : ", and under Build"}.`,
      ),
    ],
  ];
}

function thisTurn() {
  /** @type {string[]} */
  const lines = orders.answer.standing;
  if (!lines.length) return [];
  return [
    html("h3", {}, "This turn they add"),
    html(
      "ul",
      {},
      lines.map((line) => html("li", {}, html("code", {}, line))),
    ),
  ];
}

/**
 * @param {InForce[]} list
 * @returns {HTMLElement | false}
 */
export function standingList(list) {
  // The second click of a double one would fall on the row that has moved up.
  /** @param {InForce} each */
  const row = (each) =>
    html(
      "li",
      {},
      html("code", {}, each.order),
      game.editable &&
        button("Cancel", (/** @type {MouseEvent} */ { detail }) => detail < 2 && cancel(each), {
          "aria-label": `Cancel ${each.order}`,
          "data-key": each.cancel,
        }),
    );
  return list.length > 0 && html("ul", {}, list.map(row));
}

/**
 * One that was given this turn is struck out. An older one needs its STOP, even if this turn's
 * line had taken its place.
 * @param {Pick<InForce, "order" | "cancel">} standing
 */
async function cancel({ order, cancel: stop }) {
  let isStruck = false;
  // Which it is depends on the clicks before this one, which may still be on their way.
  await amend(["Cancelled ", html("code", {}, order)], (/** @type {string[]} */ lines) => {
    isStruck = has(lines, order);
    if (isStruck) return without(lines, order);
    const isOlder = stands(order) && !has(orders.answered.split("\n"), order);
    return isOlder && !has(lines, stop) ? withLine(lines, stop) : lines;
  });
  if (isStruck && !orders.failure && inForce().some((each) => each.cancel === stop))
    await give(stop, (/** @type {string} */ line) => line === stop);
}

/**
 * One that was stopped this turn needs only its STOP struck out.
 * @param {Pick<InForce, "order" | "cancel">} standing
 */
function switchOn({ order, cancel: stop }) {
  return amend(html("code", {}, order), (/** @type {string[]} */ lines) =>
    has(lines, stop) ? without(lines, stop) : withLine(without(lines, order), order),
  );
}

/**
 * Gives a standing order, in place of this turn's line that gave or stopped the same one.
 * @param {string} order
 * @param {string} stop
 */
export function setStanding(order, stop) {
  const replaced = [order, stop, inForce().find((each) => each.cancel === stop)?.order];
  return give(order, (/** @type {string} */ line) => replaced.includes(line.trim()));
}

/**
 * @param {string} label
 * @param {string} order
 * @param {string} stop
 * @param {string} [wider] an order that covers this one
 * @returns {HTMLElement}
 */
export function toggle(label, order, stop, wider) {
  const covered = stands(wider);
  const checked = covered || (unanswered.get(order)?.checked ?? stands(order));
  /** @param {Event} event */
  const onchange = async ({ target }) => {
    const tick = { checked: /** @type {HTMLInputElement} */ (target).checked };
    unanswered.set(order, tick);
    await (tick.checked ? switchOn : cancel)({ order, cancel: stop });
    if (unanswered.get(order) !== tick) return;
    unanswered.delete(order);
    // A tick that was refused is taken back. One that could not be sent is still in the orders.
    const drawn = document.querySelector(`input[data-key="${CSS.escape(order)}"]`);
    if (drawn instanceof HTMLInputElement && !orders.failure) drawn.checked = stands(order);
  };
  const box = html("input", {
    type: "checkbox",
    checked,
    disabled: covered,
    onchange,
    "data-key": order,
  });
  return html("label", { class: "check" }, box, covered ? `${label}, as every fleet does` : label);
}
