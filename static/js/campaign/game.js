// What the server sent with the page, and ways to ask it more.

import { byId, svg } from "./dom.js";

export const game = JSON.parse(byId("chart-data").textContent);
export const { view } = game;
export const me = view.faction.tag;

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

const PATIENCE_MS = 20000;

/** Throws an error with a message for the player, and a `status` if the server answered. */
export async function ask(route, method = "GET", body = undefined) {
  const { csrf } = document.querySelector("[data-csrf]").dataset;
  const response = await fetch(game.api + route, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const message = answer?.message ?? "The server is not answering properly.";
  throw Object.assign(new Error(message), { status: response.status });
}
