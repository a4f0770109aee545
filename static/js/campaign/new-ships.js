// Ships that this turn's orders build. They have no ids yet, so the page gives them some to tick.

import { ships } from "./game.js";
import { quoted } from "./names.js";

/** @typedef {{ name: string, ships: string[], new_ships: Record<string, number> }} Fleet */

/**
 * @param {Fleet} fleet
 * @returns {string[]} The ids of all its ships, each of which is then in `ships`.
 */
export function everyShip(fleet) {
  const built = Object.entries(fleet.new_ships).flatMap(([design, count]) =>
    Array.from({ length: count }, (_, at) => ({
      id: `new ${design} ${at + 1}`,
      name: "",
      design,
      condition: {},
      isNew: true,
    })),
  );
  for (const ship of built) ships.set(ship.id, ship);
  return [...fleet.ships, ...built.map(({ id }) => id)];
}

/**
 * @param {Fleet} fleet
 * @param {string[]} ids of some of its ships
 * @returns {string} Those ships, as an order names them.
 */
export function naming(fleet, ids) {
  const lots = Object.keys(fleet.new_ships).flatMap((design) => {
    const count = ids.filter((id) => ships.get(id).isNew && ships.get(id).design === design).length;
    return count ? [`${count} NEW ${quoted(design)} FROM ${quoted(fleet.name)}`] : [];
  });
  return [...ids.filter((id) => !ships.get(id).isNew), ...lots].join(", ");
}
