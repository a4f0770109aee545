// The parts of the map that stay as they are all turn: space, the grid and the systems.

import { svg } from "../desk/dom.js";
import { game, isStale, me, view, resourceFree } from "./game.js";
import { RADIUS, centre, outline } from "./hexes.js";
import { RANK, SPOTS, isFree, label, note } from "./labels.js";

const TINTS = 5;
const ORBIT = 21;
const MOST_DUST = 3000;
const LEAST_SCALE = { name: 0.13, worth: 0.5 };

export const at = ({ x, y }) => `translate(${x.toFixed(1)} ${y.toFixed(1)})`;

export const icon = (id, x, y, scale = 1, attributes = {}) =>
  svg("use", { href: `#${id}`, transform: `${at({ x, y })} scale(${scale})`, ...attributes });

/** Numbers from 0 to 1 that are always the same for the same text, so a star keeps its looks. */
function chance(text) {
  let state = [...text].reduce((hash, letter) => Math.imul(hash ^ letter.codePointAt(0), 16777619), 7);
  return () => {
    state = Math.imul(state ^ (state >>> 15), 2246822519) + 374761393;
    return (state >>> 8) / 2 ** 24;
  };
}

export function space(bounds) {
  const next = chance(game.slug);
  const spot = () => ({ x: bounds.x + next() * bounds.width, y: bounds.y + next() * bounds.height });
  const hexes = view.width * view.height;
  const clouds = Array.from({ length: Math.min(40, 6 + hexes / 30) }, (_, n) => {
    const transform = `${at(spot())} rotate(${next() * 180})`;
    return svg("ellipse", { transform, rx: 300 + next() * 350, ry: 170 + next() * 170, fill: `url(#nebula-${n % TINTS})` });
  });
  const dust = (count) => Array.from({ length: count }, spot).map(({ x, y }) => `M${x | 0} ${y | 0}h.1`).join("");
  return svg("g", { "aria-hidden": "true" },
    svg("g", { class: "nebulae" }, clouds),
    svg("path", { class: "dust", d: dust(Math.min(hexes * 3, MOST_DUST)) }),
    svg("path", { class: "dust bright", d: dust(hexes / 2) }),
  );
}

/** A hex's number gives way to any label that lies over it. */
export function grid(hexes, scale, numbered) {
  const isClear = (hex) => isFree({ x: (centre(hex).x - 13) * scale, y: (centre(hex).y - 43) * scale, width: 26 * scale, height: 13 * scale });
  return [
    svg("path", { class: "hex-grid", d: hexes.map((hex) => outline(hex)).join("") }),
    numbered && svg("g", { class: "hex-numbers" }, hexes.filter(isClear).map((hex) => svg("text", { x: centre(hex).x, y: centre(hex).y - 34 }, hex))),
  ];
}

export function territory() {
  return svg("g", {}, view.systems.filter((system) => system.owner).map((system) =>
    svg("g", { class: `territory ${game.liveries[system.owner].colour} ${isStale(system) ? "stale" : ""}` },
      svg("path", { d: outline(system.hex, RADIUS - 2.5) }),
      system.hex === view.faction.home && system.owner === me && svg("path", { class: "home", d: outline(system.hex, RADIUS - 7) }),
    )));
}

export const stars = () => svg("g", {}, view.systems.map(star));

function star(system) {
  const next = chance(system.name + system.hex);
  const tint = Math.floor(next() * TINTS);
  const size = 0.75 + (system.rp ?? 40) / 250 + next() * 0.15;
  return svg("g", { class: "system", transform: at(centre(system.hex)), "data-system": system.hex },
    svg("g", { class: `star tint-${tint}`, transform: "translate(0 -6)" },
      system.bodies && svg("ellipse", { class: "orbit", rx: ORBIT, ry: ORBIT * 0.62 }),
      svg("circle", { r: 24 * size, fill: `url(#glow-${tint})` }),
      icon("flare", 0, 0, size * 0.85, { class: "flare" }),
      bodies(system.bodies ?? [], next()),
    ),
    holder(system),
  );
}

/** Where there is no room for every name, those of yards and of the player's own systems are kept. */
export function names() {
  return view.systems.flatMap((system) => {
    const { hex, owner, yard } = system;
    const rank = RANK.name + (owner === me ? 0 : 0.2) + (yard ? 0 : 0.1);
    const text = svg("text", {}, system.name);
    const worth = [`${system.rp ?? "?"} ${resourceFree ? "pts" : "RP"}`, isStale(system) && svg("tspan", { class: "seen" }, ` · T${system.seen}`)];
    return [
      label(hex, `system-name ${game.liveries[owner]?.colour ?? "unowned"}`, { rank, spots: SPOTS.name, from: LEAST_SCALE.name }, text, yard && icon("icon-yard", -8, -5, 0.85)),
      note(hex, "system-worth", worth, { from: LEAST_SCALE.worth }),
    ];
  });
}

function bodies(kinds, phase) {
  return kinds.map((kind, n) => {
    const angle = 2 * Math.PI * (phase + n / kinds.length);
    return icon(`body-${kind}`, ORBIT * Math.cos(angle), ORBIT * 0.62 * Math.sin(angle));
  });
}

function holder(system) {
  const livery = game.liveries[system.owner];
  return livery && svg("g", { class: `holder ${livery.colour} ${isStale(system) ? "stale" : ""}` }, icon(livery.emblem, -36, 0, 0.8));
}
