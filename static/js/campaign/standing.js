// Standing orders: the list of those in force, each with its Cancel, and what they add this turn.

import { button, byId, html, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { amend, give } from "../desk/writing.js";
import { game, resourceFree } from "./game.js";

/** @typedef {{ order: string, cancel: string, hex: string | null, fleet: string | null }} InForce */

/** @returns {InForce[]} Those that will stand once this turn's orders are given. */
export const inForce = () => orders.answer.in_force;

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
  /** @param {string} line */
  const isIt = (line) => line.trim() === order;
  if (orders.answered.split("\n").some(isIt)) {
    await amend(["Cancelled ", html("code", {}, order)], (/** @type {string[]} */ lines) =>
      lines.filter((line) => !isIt(line)),
    );
    if (orders.failure || !inForce().some((each) => each.cancel === stop)) return;
  }
  await give(stop, (/** @type {string} */ line) => line === stop);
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
  const covered = inForce().some((each) => each.order === wider);
  const checked = covered || inForce().some((each) => each.order === order);
  /** @param {Event} event */
  const onchange = ({ target }) =>
    /** @type {HTMLInputElement} */ (target).checked
      ? setStanding(order, stop)
      : cancel({ order, cancel: stop });
  const box = html("input", {
    type: "checkbox",
    checked,
    disabled: covered,
    onchange,
    "data-key": order,
  });
  return html("label", { class: "check" }, box, covered ? `${label}, as every fleet does` : label);
}
