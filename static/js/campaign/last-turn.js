// The overlay that plays the last turn back: jumps, then battles and the foreign ships that were
// met, then retreats, and then the systems that changed hands. The stylesheet does the timing.

import { svg } from "../desk/dom.js";
import { game } from "./game.js";
import { centre, outline, RADIUS } from "./hexes.js";
import { ANY_SPOT, note, RANK } from "./labels.js";
import { arrow } from "./markers.js";
import { at, icon } from "./stars.js";

/**
 * @typedef {[string, string]} Jump
 * @type {{ jumps: Jump[], retreats: Jump[], met: [string, string][], battles: string[],
 *   taken: string[], lost: string[] }}
 */
const { jumps, retreats, met, battles, taken, lost } = game.lastTurn;

export const shapes = () => [
  jumps.map((jump) => flight(jump, "advance")),
  met.map(([hex, tag]) => ring(hex, `met ${game.liveries[tag].colour}`, RADIUS - 8)),
  battles.map((hex) => ring(hex, "fought", RADIUS + 8)),
  retreats.map((jump) => flight(jump, "retreat")),
  taken.map((hex) => svg("path", { class: "changed good", d: outline(hex) })),
  lost.map((hex) => svg("path", { class: "changed danger", d: outline(hex) })),
];

export function notes() {
  const placing = { rank: RANK.name + 0.5, spots: ANY_SPOT };
  return [
    ...taken.map((hex) => note(hex, "good", "taken", placing)),
    ...lost.map((hex) => note(hex, "danger", "lost", placing)),
  ];
}

/**
 * @param {Jump} jump
 * @param {string} kind
 */
function flight([from, to], kind) {
  const trail = arrow(from, to, false);
  const path = trail.querySelector(".jump");
  path.setAttribute("pathLength", 1);
  const ship = svg("g", { class: "flier" }, icon("icon-fleet", 0, 0, 1.6));
  ship.style.offsetPath = `path("${path.getAttribute("d")}")`;
  return svg("g", { class: `flight ${kind}` }, trail, ship);
}

/** @type {(hex: string, classes: string, r: number) => SVGElement} */
const ring = (hex, classes, r) =>
  svg("g", { transform: at(centre(hex)) }, svg("circle", { class: `ring ${classes}`, r }));
