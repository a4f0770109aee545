// The two pauses in which no ship moves: a deck assault, and cripples once the field is won.

import { html } from "../desk/dom.js";
import { give } from "./commands.js";
import { act, section } from "./controls.js";
import { game, me, ordersFor } from "./game.js";

/** Where the player is wanted, if that is on deck. */
export function deckAddress() {
  const wanted = game.current && game.stage === "assault" && game.view.waiting.sides.includes(me);
  return wanted && game.status.deck_url ? new URL(game.status.deck_url).pathname : "";
}

export function deckNotice() {
  const { waiting } = game.view;
  if (game.stage !== "assault") return false;
  return section("Boarders away",
    html("p", {}, `The battle waits while ${waiting.sides.join(" and ")} fight it out on deck.`));
}

export function cripples() {
  const choice = ({ ship: id }) => {
    const fate = ordersFor(id).at(-1)?.order.fate ?? "board";
    const order = (verb) => act(`${verb} ${id}`, () => give(`PRIZE ${id} ${verb.toUpperCase()}`), { "aria-pressed": String(fate === verb.toLowerCase()) });
    return html("div", { class: "controls" }, ["Board", "Destroy"].map(order));
  };
  return game.commanding && game.stage === "prizes" && section("Cripples",
    html("p", { class: "help" }, "A cripple that you board fires one last shot. If it beats your boarders off, it is destroyed."),
    game.view.cripples.map(choice));
}
