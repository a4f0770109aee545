// The button that takes up, one after another, the fleets that still need orders.

import { byId } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { needsOrders } from "./idle.js";
import { bringIntoView } from "./map.js";
import { fleets, selection } from "./selection.js";

/** @typedef {{ hex: string, points: number } & import('./idle.js').Fleet} Fleet */

/** @type {() => Fleet[]} The strongest first. */
const inOrder = () => /** @type {Fleet[]} */ (fleets()).toSorted((a, b) => b.points - a.points);
let last = "";

export function startNextFleet() {
  const button = byId("next-fleet");
  if (!button) return;
  const draw = () => {
    const count = inOrder().filter(needsOrders).length;
    button.ariaDisabled = String(!count);
    button.textContent = count ? `Next fleet · ${count}` : "No idle fleet";
  };
  button.addEventListener("click", takeUpNext);
  orders.addEventListener("answer", draw);
  document.addEventListener("agenda", draw);
  draw();
}

// It goes on from the last one, so that a fleet that was passed over waits until the end.
function takeUpNext() {
  const all = inOrder();
  const after = 1 + all.findIndex(({ name }) => name === last);
  const next = [...all.slice(after), ...all.slice(0, after)].find(needsOrders);
  if (!next) return;
  last = next.name;
  selection.look(next.hex, next);
  bringIntoView(next.hex);
}
