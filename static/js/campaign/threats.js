// The overlay of enemy ships that were lately seen within a jump of the player's systems.

import { svg } from "../desk/dom.js";
import { game } from "./game.js";
import { outline, RADIUS } from "./hexes.js";
import { ANY_SPOT, note, RANK } from "./labels.js";
import { arrow } from "./markers.js";

/** @type {{ hex: string, points: number, reaches: string[], picket: boolean }[]} */
const threats = game.threats;

export function shapes() {
  const exposed = new Set(threats.flatMap(({ reaches, picket }) => (picket ? [] : reaches)));
  return [
    [...exposed].map((hex) => svg("path", { class: "exposed", d: outline(hex, RADIUS + 6) })),
    threats.map(({ hex, reaches, picket }) =>
      svg(
        "g",
        { class: `threat ${picket ? "slight" : ""}`, "data-threat": hex },
        svg("path", { class: "menace", d: outline(hex, RADIUS + 6) }),
        reaches.map((prey) => arrow(hex, prey, picket)),
      ),
    ),
  ];
}

export const notes = () =>
  threats
    .filter(({ picket }) => !picket)
    .map(({ hex, points }) =>
      note(hex, "danger", `~${Math.round(points / 50) * 50} pts`, {
        rank: RANK.name + 0.5,
        spots: ANY_SPOT,
      }),
    );
