// The log of every die, with the latest turn at the top.

import { byId, html, redraw } from "../desk/dom.js";
import { ruleLink } from "../desk/manual.js";
import { attacks, game } from "./game.js";

let drawnTo = -1;

/** A die that is rolled to hit, or to lock on, is set apart from those for damage. */
function dice({ event, weapon, dice: rolled = [] }) {
  const faces = rolled.map((die) => html("span", { class: `die die-${die}` }, die));
  const purpose = event === "fired" && faces.length > 0 && attacks[weapon]?.first_die;
  const roll = (name, some) => some.length > 0 && html("span", { class: "roll" }, `${name} `, some);
  return purpose ? [roll(purpose, faces.slice(0, 1)), " ", roll("damage", faces.slice(1))] : faces;
}

export const caption = (text, event) => redraw(byId("hint"), text && [text, event && [" ", dice(event)]]);

export function drawLog() {
  const upTo = game.playing ? game.index : game.index + 1;
  if (upTo === drawnTo) return;
  drawnTo = upTo;
  const turns = [];
  let [lastMoved, playedIn] = [null, 0];
  for (const { events, sentences, rules, view, computer_move: moved } of game.frames.slice(0, upTo)) {
    // A turn of two steps says it once.
    if (moved && moved !== lastMoved) (turns[playedIn] ??= []).push(html("li", { class: "stand-in" }, moved));
    [lastMoved, playedIn] = [moved, view.turn];
    events.forEach(({ event, turn = 0 }, index) => {
      if (event !== "turn_began") (turns[turn] ??= []).push(html("li", { class: event }, sentences[index], " ", dice(events[index]), " ", ruleLink(rules[index])));
    });
  }
  redraw(byId("log"), turns.map((lines, turn) => html("details", { class: "log-turn", open: turn >= turns.length - 2 },
    html("summary", {}, turn ? `Turn ${turn}` : "Deployment"), html("ol", { class: "log" }, lines))).reverse());
}
