// What moves on the map: fleets, their courses, foreign ships and battles.

import { counted, svg } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { game, isStale, placeName, view } from "./game.js";
import { RADIUS, border, centre, outline } from "./hexes.js";
import { needsOrders } from "./idle.js";
import { ANY_SPOT, RANK, SPOTS, label, note } from "./labels.js";
import { roomInBrief } from "./room.js";
import { fleets, fleetsAt, isBases, selection, sizeOf } from "./selection.js";
import { at, icon } from "./stars.js";

const BEND = 0.14;
const CLEARANCE = 24;
const ROOM_SCALE = 0.5;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** A pill with a symbol and a number. */
function pill(symbol, count) {
  const width = count > 9 ? 36 : 28;
  return [
    svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 9 }),
    icon(symbol, 8.5 - width / 2, 0, 0.6),
    svg("text", { x: 5, y: 4.7 }, count),
  ];
}

/** Pickets get a small symbol each, and no pill. */
const pips = (symbol, count) => Array.from({ length: Math.min(count, 3) }, (_, n) => icon(symbol, 9 * n, 0, 0.65));

export function ownForces() {
  const places = [...new Set(fleets().map((fleet) => fleet.hex))];
  return places.map((hex) => {
    const here = fleetsAt(hex);
    const picked = selection.fleet?.hex === hex;
    const quiet = !picked && here.every((fleet) => fleet.picket);
    const classes = `counter own ${picked ? "picked" : ""} ${quiet ? "quiet" : ""} ${game.editable && here.some(needsOrders) ? "idle" : ""}`;
    const title = here.map((fleet) => `${fleet.name}: ${counted(sizeOf(fleet), "ship")}`).join("\n");
    const symbol = here.every(isBases) ? "icon-base" : "icon-fleet";
    const strength = RANK.fleet + 1 / (2 + sum(here.map((fleet) => fleet.points)));
    const rank = picked ? RANK.inHand : quiet ? RANK.picket : strength;
    return label(hex, classes, { rank, spots: SPOTS.own }, svg("title", {}, title), (quiet ? pips : pill)(symbol, sum(here.map(sizeOf))));
  });
}

export function foreignForces() {
  return view.systems.flatMap((system) => Object.entries(system.forces).map(([tag, force]) => {
    const { colour, emblem } = game.liveries[tag];
    const { text, picket } = game.sightings[system.hex][tag];
    const classes = `counter foreign ${colour} ${isStale(system) ? "stale" : ""} ${picket ? "quiet" : ""}`;
    // An old sighting gives way to names, and so does a picket.
    const rank = picket ? RANK.picket : game.threats.some(({ hex }) => hex === system.hex) || !isStale(system) ? RANK.enemy : RANK.name + 0.4;
    return label(system.hex, classes, { rank, spots: SPOTS.foreign }, svg("title", {}, `${tag}: ${text}`), (picket ? pips : pill)(emblem, sum(Object.values(force))));
  }));
}

/** With a fleet in hand, the room wherever it could jump. Otherwise, wherever a fighting fleet will be. */
export function roomNotes() {
  if (!game.editable) return [];
  const { aiming, reach, overfills } = selection;
  const shown = fleets().filter((fleet) => (aiming ? reach.includes(fleet.ends) : !fleet.picket && !isBases(fleet)));
  return [...new Set(shown.map((fleet) => fleet.ends))].map((hex) => {
    const placing = aiming ? { rank: RANK.name + 0.35, spots: ANY_SPOT } : { rank: RANK.note + 1, from: ROOM_SCALE };
    return aiming && hex in overfills ? note(hex, "room danger", "no room", placing) : note(hex, "room", roomInBrief(hex), placing);
  });
}

export const battleRings = () => game.battles.map(({ hex, finished }) =>
  svg("g", { class: `battle ${finished ? "" : "raging"}`, transform: at(centre(hex)) }, svg("circle", { cy: -6, r: 27 })));

export function battleMarks() {
  return [...new Set(game.battles.map(({ hex }) => hex))].map((hex) => {
    const rank = view.battles.some((battle) => battle.hex === hex) ? RANK.battle : RANK.picket;
    return label(hex, "counter", { rank, spots: ["E", "W", ...SPOTS.foreign] }, svg("title", {}, `Battle of ${placeName(hex)}`), icon("icon-battle", 0, 0, 0.85));
  });
}

export function plannedYards() {
  return orders.answer.forecast.new_yards.map((hex) =>
    icon("icon-yard", centre(hex).x + 36, centre(hex).y, 1, { class: "planned" }));
}

export function courses() {
  return fleets().filter((fleet) => fleet.route.length).map((fleet) => {
    const stops = [fleet.hex, ...fleet.route];
    const legs = fleet.route.map((hex, n) => arrow(stops[n], hex, n > 0 || fleet.ends === fleet.hex));
    return svg("g", { class: `course ${fleet === selection.fleet ? "picked" : fleet.picket ? "quiet" : ""}` }, legs);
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
  const { hex, reach, aiming, overfills } = selection;
  return [
    aiming && reach.map((near) => svg("path", { class: `reach ${near in overfills ? "overfull" : ""}`, d: outline(near, RADIUS - 1), "data-reach": near })),
    aiming && reach.length > 0 && svg("path", { class: "reach-border", d: border([hex, ...reach]) }),
    hex && svg("path", { class: "focus", d: outline(hex) }),
  ];
}
