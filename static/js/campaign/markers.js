// What moves on the map: fleets, their courses, foreign ships and battles.

import { counted, svg } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { game, isStale, placeName, view } from "./game.js";
import { RADIUS, border, centre, outline } from "./hexes.js";
import { fleets, fleetsAt, isBases, selection, sizeOf } from "./selection.js";
import { at, icon } from "./stars.js";

const BEND = 0.14;
const CLEARANCE = 24;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** A pill with a symbol and a number, beside a hex's centre. */
function counter(hex, [right, down], symbol, count, classes, title) {
  const { x, y } = centre(hex);
  const width = count > 9 ? 40 : 33;
  return svg("g", { class: `counter ${classes}`, transform: at({ x: x + right, y: y + down }), "data-counter": hex },
    svg("title", {}, title),
    svg("g", { class: "pill" },
      svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
      icon(symbol, 10.5 - width / 2, 0, 0.7),
      svg("text", { x: 6.5, y: 5 }, count),
    ));
}

export function ownForces() {
  const places = [...new Set(fleets().map((fleet) => fleet.hex))];
  return places.map((hex) => {
    const here = fleetsAt(hex);
    const classes = `own ${selection.fleet?.hex === hex ? "picked" : ""}`;
    const title = here.map((fleet) => `${fleet.name}: ${counted(sizeOf(fleet), "ship")}`).join("\n");
    const symbol = here.every(isBases) ? "icon-base" : "icon-fleet";
    return counter(hex, [26, -32], symbol, sum(here.map(sizeOf)), classes, title);
  });
}

export function foreignForces() {
  return view.systems.flatMap((system) => Object.entries(system.forces).map(([tag, force], n) => {
    const { colour, emblem } = game.liveries[tag];
    const classes = `foreign ${colour} ${isStale(system) ? "stale" : ""}`;
    const title = `${tag}: ${game.sightings[system.hex][tag]}`;
    return counter(system.hex, [-26, -32 - 22 * n], emblem, sum(Object.values(force)), classes, title);
  }));
}

export function battles() {
  return game.battles.map(({ hex, finished }) =>
    svg("g", { class: `battle ${finished ? "" : "raging"}`, transform: at(centre(hex)) },
      svg("title", {}, `Battle of ${placeName(hex)}`),
      svg("circle", { cy: -6, r: 27 }),
      icon("icon-battle", 0, -43, 1.05),
    ));
}

export function plannedYards() {
  return orders.answer.forecast.new_yards.map((hex) =>
    icon("icon-yard", centre(hex).x + 36, centre(hex).y, 1, { class: "planned" }));
}

export function courses() {
  return fleets().filter((fleet) => fleet.route.length).map((fleet) => {
    const stops = [fleet.hex, ...fleet.route];
    const legs = fleet.route.map((hex, n) => arrow(stops[n], hex, n > 0 || fleet.ends === fleet.hex));
    return svg("g", { class: `course ${fleet === selection.fleet ? "picked" : ""}` }, legs);
  });
}

export function arrow(fromHex, toHex, later) {
  const [from, to] = [fromHex, toHex].map((hex) => ({ x: centre(hex).x, y: centre(hex).y - 6 }));
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * BEND, y: (from.y + to.y) / 2 - (to.x - from.x) * BEND };
  const [start, end] = [from, to].map((point) => towards(point, bend, CLEARANCE));
  const heading = (Math.atan2(end.y - bend.y, end.x - bend.x) * 180) / Math.PI;
  return svg("g", {},
    svg("path", { class: `jump ${later ? "later" : ""}`, d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${end.x} ${end.y}` }),
    svg("path", { class: "arrowhead", d: "M5 0-10-7-6 0-10 7Z", transform: `${at(end)} rotate(${heading})` }),
  );
}

function towards(point, goal, distance) {
  const share = distance / (Math.hypot(goal.x - point.x, goal.y - point.y) || 1);
  return { x: point.x + (goal.x - point.x) * share, y: point.y + (goal.y - point.y) * share };
}

export function highlights() {
  const { hex, reach, aiming } = selection;
  return [
    aiming && reach.map((near) => svg("path", { class: "reach", d: outline(near, RADIUS - 1), "data-reach": near })),
    aiming && reach.length > 0 && svg("path", { class: "reach-border", d: border([hex, ...reach]) }),
    hex && svg("path", { class: "focus", d: outline(hex) }),
  ];
}
