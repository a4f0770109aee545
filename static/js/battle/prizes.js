// The two pauses in which no ship moves: a deck assault, and cripples once the field is won.

import { html } from "../desk/dom.js";
import { act, section } from "./actions.js";
import { give } from "./commands.js";
import { game, me, ordersFor } from "./game.js";

export function deckLink() {
  const { waiting } = game.view;
  const url = game.current && game.stage === "assault" && game.status.deck_url;
  if (game.stage !== "assault") return false;
  return section("Boarders away",
    html("p", {}, `The battle waits while ${waiting.sides.join(" and ")} fight it out on deck.`),
    url && waiting.sides.includes(me) && html("a", { class: "button primary", href: new URL(url).pathname }, "Go to the deck"));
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
