// Fire, hits and explosions. Each effect is animated by CSS, and removes itself.

import { byId, svg } from "../desk/dom.js";
import { attacks } from "./game.js";
import { apart, bearing, between, moveTo, out, through, UNIT } from "./space.js";

function add(element) {
  element.addEventListener("animationend", () => element.remove());
  byId("effects").append(element);
}

const at = (point, ...children) => add(svg("g", { transform: moveTo(point) }, svg("g", { class: "steady" }, children)));

/** A miss goes wide of its target, and a little past. */
export function shot(from, to, { weapon, colour, hit }) {
  const end = hit ? to : out(from, bearing(from, to) + (Math.random() < 0.5 ? -4 : 4), apart(from, to) * 1.12);
  const start = between(from, to, 0.02);
  const { projectile, tint } = attacks[weapon] ?? {};
  const kind = projectile ? "projectile" : "ray";
  add(svg("g", { class: `${kind} ${weapon} ${tint ? `tint-${tint}` : ""} ${colour} ${hit ? "" : "miss"}` },
    ["glow", "core"].map((part) => svg("path", { class: part, d: through(start, end), pathLength: 100 }))));
  if (hit) at(to, svg("circle", { class: "impact", r: 16 }));
}

export const remark = (point, text, tone) => at(point, svg("text", { class: `remark ${tone}`, y: -22 }, text));

export function explosion(point) {
  const shards = Array.from({ length: 12 }, (_, n) => svg("path", { d: `M0-${20 + (n % 3) * 9}v-14`, transform: `rotate(${n * 30 + 7})` }));
  at(point, svg("g", { class: "explosion" }, svg("circle", { class: "shock", r: 62 }), svg("circle", { class: "fireball", r: 30 }), svg("circle", { class: "flash", r: 16 }), shards));
}

export const warp = (point) => at(point, svg("circle", { class: "impact warp", r: 36 }));

export const sweep = ({ start, end, radius }) =>
  add(svg("path", { class: "swathe", d: through(start, end), "stroke-width": 2 * radius * UNIT }));
