// What the server sent with the page.

import { byId, svg } from "../desk/dom.js";
import { orders } from "../desk/orders.js";

export const game = JSON.parse(byId("chart-data").textContent);
export const { view } = game;
export const resourceFree = view.options.mode === "resource-free";
export const me = view.faction.tag;

orders.open(game.orders, { unit: "turn", round: view.turn, turn: view.turn, editable: game.editable });

export const systems = new Map(view.systems.map((system) => [system.hex, system]));
export const designs = new Map(game.designs.map((design) => [design.name, design]));
export const ships = new Map(view.fleets.flatMap((fleet) => fleet.ships).map((ship) => [ship.id, ship]));

export const placeName = (hex) => systems.get(hex)?.name ?? hex;
export const factionName = (tag) => view.factions.find((faction) => faction.tag === tag).name;
export const isStale = (system) => system.seen !== null && system.seen < view.turn;

export function emblem(tag) {
  const { colour, emblem } = game.liveries[tag];
  const attributes = { class: `emblem ${colour}`, viewBox: "-10 -10 20 20", "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#${emblem}` }));
}
