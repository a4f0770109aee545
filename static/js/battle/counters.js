// The pieces as they are drawn. A counter is upright; only its `.hull` turns.

import { svg } from "../desk/dom.js";
import { isContact, isFullyKnown, isShip, liveries, raceHulls } from "./game.js";
import { bearing, moveTo, out, UNIT } from "./space.js";

const HULLS = {
  escort: "M0-13 3-4 3.5 2 8 8 3 7 2 9H-2L-3 7-8 8-3.5 2-3-4Z",
  cruiser: "M0-17 4-10 4-3 6-1 6 3 10 7 10 12 5 10 3 13H-3L-5 10-10 12-10 7-6 3-6-1-4-3-4-10Z",
  capital: "M0-22 3-18 6-10 6-5 9-3 9 4 13 8 13 16 8 14 6 17H-6L-8 14-13 16-13 8-9 4-9-3-6-5-6-10-3-18Z",
  civilian: "M0-15 4-11V-7H8V9H4V13H-4V9H-8V-7H-4V-11Z",
  base: "M0-19 4-13 13-8V8L0 15-13 8V-8L-4-13Z",
  mothership: "M0-24 8-18 8-12 15-8V14L9 20H-9L-15 14V-8L-8-12-8-18Z",
};
const LEECHES = "M-9-4Q-4-11 0-5 4-1 9-6 4 3 0-2-4-7-9-4ZM-9 5Q-4-2 0 4 4 8 9 3 4 12 0 7-4 2-9 5Z";
const SAUCERS = { escort: 9, cruiser: 12, civilian: 11 }; // radii
// An alien hull is one shape, drawn larger for a larger ship.
const ALIEN_SIZES = { escort: 0.62, cruiser: 0.82, civilian: 0.7, mothership: 1.15 };
const MARKERS = {
  "plasma bolt": "M0-10 2.5-4 9-5 4.5 0 9 5 2.5 4 0 10-2.5 4-9 5-4.5 0-9-5-2.5-4Z",
  "leech pod": "M0-9Q9 0 4 6L5 10 0 8-5 10-4 6Q-9 0 0-9Z",
  salvo: "M0-10 2-5V0H-2V-5ZM-6-2-4 3V8H-8V3ZM6-2 8 3V8H4V3Z",
  missile: "M0-10 2.5-5V4L5 9H-5L-2.5 4V-5Z",
  mine: "M0-8 2-3 7-4 4 0 7 4 2 3 0 8-2 3-7 4-4 0-7-4-2-3Z",
  "acid cloud": "M-6-1.5H-1.5V-6H1.5V-1.5H6V1.5H1.5V6H-1.5V1.5H-6Z",
  "alkaline cloud": "M-6-1.5H6V1.5H-6Z",
  "leech swarm": LEECHES,
  "leech brood": LEECHES,
  "retro rocket": "M0 9 3 3V-4L6-8H-6L-3-4V3Z",
  infraball: "M0-6a6 6 0 1 1 0 12a6 6 0 1 1 0-12Z",
  electromagnomine: "M-7-7H-3V1A3 3 0 0 0 3 1V-7H7V1A7 7 0 0 1-7 1Z",
};
const FORMATION = [[0, -7], [-5, -1], [5, -1], [-10, 5], [10, 5], [0, 5]];
const BAR = 24;
const ALONGSIDE = 26; // how far a docked saucer is drawn from its leader
const ASHORE = 14;
const ASHORE_SCALE = 0.65;
const REACH = { escort: 11, cruiser: 14, civilian: 13 }; // how much room a hull needs, from its centre
const LARGEST_REACH = 19;

const ring = (r) => `M0 ${-r}a${r} ${r} 0 1 1 0 ${2 * r}a${r} ${r} 0 1 1 0 ${-2 * r}Z`;

/** A rim and a dome, with a pip to show its course. */
const saucer = (r) => `${ring(r)}${ring(0.62 * r)}M0 ${-r - 6}l3 4h-6Z`;

export function outline({ faceless, size, design }) {
  if (faceless) return saucer(SAUCERS[size] ?? 16);
  const hull = raceHulls[design?.race]?.replace(/[\d.]+/g, (n) => n * (ALIEN_SIZES[size] ?? 1));
  return hull || (HULLS[size] ?? HULLS.cruiser);
}

export function counter(piece, at = piece.at) {
  const [kind, body] = isShip(piece) ? ["ship", ship] : piece.carrier ? ["group", group] : ["marker", marker];
  const attributes = { class: `piece ${kind} ${piece.size ?? ""} ${piece.effects?.cloaked ? "cloaked" : ""} ${piece.status === "struck" ? "struck" : ""} ${liveries[piece.side].colour}`, "data-piece": piece.id };
  const element = svg("g", attributes, svg("title", {}, piece.name ?? "", " ", piece.id, piece.note ? `: ${piece.note}` : ""),
    piece.radius > 0 && svg("circle", { class: "area", r: piece.radius * UNIT, "data-kind": piece.kind }),
    svg("g", { class: "sized" },
      kind !== "marker" && [svg("path", { class: "tether" }), svg("circle", { class: "true-place", r: 2 })],
      svg("g", { class: "body" }, svg("g", { transform: aside(piece, at) }, body(piece)))));
  put(element, at, (piece.facing ?? 12) * 30);
  if (kind === "ship") showHull(element, piece.hull / piece.design.hull);
  return element;
}

/** A landed ship is drawn small, and out from its world, which may be no larger than a counter. */
function aside({ partner, host, orbit }, at) {
  if (!orbit?.landed) return `translate(${partner && host ? ALONGSIDE : 0})`;
  const [x, y] = out([0, 0], bearing(orbit.centre, at), ASHORE);
  return `translate(${x} ${-y}) scale(${ASHORE_SCALE})`;
}

export function put(element, at, degrees) {
  element.setAttribute("transform", moveTo(at));
  if (degrees !== undefined) element.querySelector(".hull").setAttribute("transform", `rotate(${degrees})`);
}

export function showHull(element, share) {
  const bar = element.querySelector(".left");
  bar?.setAttribute("width", BAR * share);
  bar?.setAttribute("class", `left ${share > 0.66 ? "good" : share > 0.33 ? "warning" : "danger"}`);
}

function ship(piece) {
  const shape = !isContact(piece)
    ? [piece.speed > 0 && !piece.faceless && svg("path", { class: "plume", d: "M-3 9 0 23 3 9Z" }), svg("path", { class: "plate", d: outline(piece) })]
    : svg("path", { class: "contact", d: "M0-15 6-8A10 10 0 1 1-6-8Z" });
  return [
    svg("circle", { class: "halo", r: 25, "data-hull": (REACH[piece.size] ?? LARGEST_REACH) * (piece.orbit?.landed ? ASHORE_SCALE : 1) }),
    svg("g", { class: "hull" }, shape),
    svg("use", { class: !isContact(piece) ? "crest" : "", href: `#${liveries[piece.side].emblem}`, transform: `scale(${piece.size === "escort" ? 0.3 : 0.45})` }),
    svg("g", { class: "tag" },
      isFullyKnown(piece) && piece.design.hull > 0 && ["full", "left"].map((part) => svg("rect", { class: part, x: -BAR / 2, width: BAR, height: 3 })),
      svg("text", { y: 15 }, piece.id.split("-")[1], svg("tspan", { class: "name" }, ` ${piece.name.slice(0, 12)}`))),
  ];
}

function group(piece) {
  const darts = FORMATION.slice(0, piece.strength).map(([x, y]) => `M${x} ${y - 4}l3.4 7-3.4-2-3.4 2Z`);
  return [
    svg("circle", { class: "halo", r: 17, "data-hull": 12 }),
    svg("path", { class: "hull darts", d: darts.join("") }),
    svg("g", { class: "tag" },
      svg("use", { href: `#${liveries[piece.side].emblem}`, transform: "translate(-9 15) scale(.3)" }),
      svg("text", { x: 3, y: 19 }, piece.id.split("-")[1])),
  ];
}

/** One that clings to a ship is drawn beside it, each in a place of its own. */
function marker({ id = "", kind, host }) {
  const [x, y] = host ? out([0, 0], 45 * Number(id.split(" ").at(-1)), 27) : [0, 0];
  return svg("g", { transform: `translate(${x} ${y}) scale(${host ? 0.7 : 1})` },
    svg("circle", { class: "fuse", r: 13 }), svg("path", { class: "hull darts", d: MARKERS[kind] ?? "M0-6 6 0 0 6-6 0Z" }));
}
