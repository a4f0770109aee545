// What a ship's point defence fires at first, and what its weapons with two uses are kept for.

import { html } from "../desk/dom.js";
import { give, replace } from "./commands.js";
import { act, menu, named, row, section } from "./controls.js";
import { game, isEnemy, onTable, ordersFor } from "./game.js";

/**
 * @typedef {object} System
 * @property {string} name
 * @property {string} label
 * @property {string} state
 * @property {boolean} defends
 * @property {boolean} two_uses
 */

const ATTACKERS = ["Fighters", "Missiles", "Bolts", "Leeches"];
const ROLES = { "": "Either", ships: "For ships", defence: "For defence" };

/** @param {{name: string}} system Its name without its letter, which stands for all like it. */
const stemOf = ({ name }) => name.split("-")[0];

/** @param {{id: string, systems: System[]}} display */
export function pointDefence({ id, systems }) {
  const live = systems.filter(({ defends, state }) => defends && state !== "spent");
  const twoUses = systems.filter(({ two_uses }) => two_uses);
  const kinds = [...new Map(twoUses.map((each) => [stemOf(each), each])).values()];
  const groups = game.view.groups.filter((/** @type {any} */ it) => isEnemy(it) && onTable(it));
  const attackers = [...ATTACKERS, ...groups.map(named)];
  const guard = (/** @type {string} */ them) =>
    give(`GUARD ${id} AGAINST ${them.split(" ")[0].toUpperCase()}`);
  return (
    live.length > 0 &&
    section(
      "Point defence",
      row(menu("Fire first at", attackers, guard, String)),
      kinds.map((kind) => roles(id, kinds, kind)),
    )
  );
}

/** @type {(id: string, kind: System) => string} */
function roleOf(id, { name }) {
  /** @type {import("./in-force.js").InForce[]} */
  const given = ordersFor(id);
  const last = given.findLast(({ order, systems }) => order.role && systems.includes(name));
  return last?.order.role ?? "";
}

/** @type {(id: string, kinds: System[], kind: System) => HTMLElement} */
function roles(id, kinds, kind) {
  const choice = (/** @type {string[]} */ [role, label]) =>
    act(label, () => replace("RESERVE", id, () => reserving(id, kinds, kind, role)), {
      "aria-pressed": String(roleOf(id, kind) === role),
      "data-key": `${stemOf(kind)} ${label}`,
    });
  return html(
    "div",
    { class: "controls roles", role: "group", "aria-label": kind.label },
    html("span", {}, kind.label),
    Object.entries(ROLES).map(choice),
  );
}

/**
 * A new RESERVE ends all of a ship's earlier ones, so its other weapons are named again.
 * @type {(id: string, kinds: System[], changed: System, role: string) => string[]}
 */
function reserving(id, kinds, changed, role) {
  return ["ships", "defence"].flatMap((use) => {
    const kept = kinds.filter((kind) => (kind === changed ? role : roleOf(id, kind)) === use);
    return kept.length
      ? `RESERVE ${id} ${kept.map(stemOf).join(", ")} FOR ${use.toUpperCase()}`
      : [];
  });
}
