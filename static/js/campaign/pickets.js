// Folds the pickets away at the end of the list of fleets, where they would bury those that fight.

import { counted, html } from "../desk/dom.js";
import { selection } from "./selection.js";

const FEW = 3;
let isOpen = false;

/**
 * @template {{ picket: boolean, route: string[] }} Fleet
 * @param {Fleet[]} fleets
 * @param {(fleet: Fleet) => HTMLElement} entry
 */
export function picketsFolded(fleets, entry) {
  const pickets = fleets.filter(({ picket }) => picket);
  if (pickets.length <= FEW) return fleets.map(entry);
  const moving = pickets.filter(({ route }) => route.length).length;
  const open = isOpen || Boolean(selection.fleet?.picket);
  const onclick = () => {
    isOpen = !fold.open;
  };
  const title = `${counted(pickets.length, "picket")}${moving ? `, ${moving} under way` : ""}`;
  /** @type {HTMLDetailsElement} */
  const fold = html(
    "details",
    { class: "pickets", open },
    html("summary", { onclick, "data-key": "pickets" }, title),
    pickets.map(entry),
  );
  return [fleets.filter(({ picket }) => !picket).map(entry), fold];
}
