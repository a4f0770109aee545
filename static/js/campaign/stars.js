// The parts of the map that stay as they are all turn: space, the grid and the systems.

import { svg } from "../desk/dom.js";
import { game, isStale, me, view, resourceFree } from "./game.js";
import { RADIUS, centre, outline } from "./hexes.js";

const TINTS = 5;
const ORBIT = 21;
const MOST_DUST = 3000;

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

export function grid(hexes, numbered) {
  return [
    svg("path", { class: "hex-grid", d: hexes.map((hex) => outline(hex)).join("") }),
    numbered && svg("g", { class: "hex-numbers" }, hexes.map((hex) => svg("text", { x: centre(hex).x, y: centre(hex).y - 34 }, hex))),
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
    svg("text", { class: "system-name", y: 25 }, system.name),
    svg("text", { class: "system-worth", y: 37.5 },
      `${system.rp ?? "?"} ${resourceFree ? "pts" : "RP"}`,
      isStale(system) && svg("tspan", { class: "seen" }, ` · T${system.seen}`),
    ),
    holdings(system),
  );
}

function bodies(kinds, phase) {
  return kinds.map((kind, n) => {
    const angle = 2 * Math.PI * (phase + n / kinds.length);
    return icon(`body-${kind}`, ORBIT * Math.cos(angle), ORBIT * 0.62 * Math.sin(angle));
  });
}

function holdings(system) {
  const livery = game.liveries[system.owner];
  return svg("g", { class: `holdings ${livery?.colour ?? "unowned"} ${isStale(system) ? "stale" : ""}` },
    livery && icon(livery.emblem, -36, 0, 0.8),
    system.yard && icon("icon-yard", 36, 0),
  );
}
