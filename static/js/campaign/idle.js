// Which fleets still need orders. The report's list of needs decides, and follows the saved orders.

import { game } from "./game.js";

/** @typedef {{ name: string, line: number | null, route: string[] }} Fleet */

/** @type {{ fleet: string | null }[]} */
let needs = game.agenda.needs;

document.addEventListener("agenda", (event) => {
  needs = /** @type {CustomEvent} */ (event).detail.needs;
});

/**
 * A fleet that has just been given an order is struck off at once, before the new list comes.
 * @param {Fleet} fleet
 */
export const needsOrders = ({ name, line, route }) =>
  !line && !route.length && needs.some(({ fleet }) => fleet === name);
