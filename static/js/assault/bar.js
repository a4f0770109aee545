// Around the deck: the turn, who we wait for, and the replay.

import { byId, html, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { drawClock, waiting, write } from "../desk/waiting.js";
import { parties } from "./commands.js";
import { animateTurn, MARCH_MS } from "./deck.js";
import { game } from "./game.js";

const TITLE = document.title;
let timer;

export function startBar() {
  byId("play").addEventListener("click", () => (game.playing ? show(game.index) : replay()));
  byId("skip").addEventListener("click", () => show(game.frames.length - 1));
  byId("scrub").addEventListener("input", ({ target }) => show(Number(target.value)));
  setInterval(() => drawClock(deadline()), 1000);
}

const isOver = () => Boolean(game.frames.at(-1).view.result);
const deadline = () => (isOver() ? null : game.status.deadline);

function show(index) {
  clearTimeout(timer);
  game.set({ index, playing: false });
}

function replay() {
  if (game.frame === game.frames.at(-1)) game.index = game.frames.findIndex(({ assault }) => assault === game.frame.assault);
  playOn();
}

/** From the frame on show to the latest, including any that arrive meanwhile. */
export function playOn() {
  clearTimeout(timer);
  const before = game.frame;
  if (before === game.frames.at(-1)) return show(game.index);
  game.playing = true;
  game.set({ index: game.index + 1 });
  animateTurn(before);
  const fought = game.frame.events.some(({ event }) => event === "volley");
  timer = setTimeout(playOn, (fought ? 2.2 : 1.1) * MARCH_MS);
}

function hint() {
  if (game.playing || !game.commanding) return "";
  if (game.party) return `Pick the hull square for party ${game.party}.`;
  if (game.role === "attacker" && game.view.turn === 0 && parties().length < Math.min(3, game.groups.length)) {
    return "Pick up to three hull squares to cut through. The hull is thinner toward the stern.";
  }
  if (game.view.held) return "The attackers have the bridge, and win if they keep it this turn.";
  return game.view.turn < 2 || game.picked.length ? "Pick groups, then a square to send them to." : "";
}

export function drawBar() {
  const { view, frame, frames, playing, status, role } = game;
  const present = frame === frames.at(-1) && !playing;
  const over = isOver();
  byId("bridge").dataset.stage = playing ? "playing" : view.result ? "ended" : present ? `turn ${view.turn + 1}` : "past";
  write("role", `You ${role === "attacker" ? "board" : "defend"} ${frame.ship ?? "the ship"}`);
  write("turn", `Turn ${view.turn + (present && !view.result)}`.replace(/^Turn 0$/, "The start"));
  write("stage", playing ? "" : view.result ? "It is over" : present ? "Give goals" : "Looking back");
  write("waiting", over ? "" : waiting(status));
  write("hint", hint());
  write("play", playing ? "Stop" : present ? "Replay" : "Play");
  document.title = `${status.your_turn && !over ? "Your turn · " : ""}${TITLE}`;
  byId("onward").hidden = !over;
  if (byId("ready")) {
    Object.assign(byId("ready"), { hidden: over || status.choice !== "command", disabled: !game.commanding });
    byId("save-state").hidden = over;
    byId("order-text").readOnly = !orders.editable;
  }
  Object.assign(byId("scrub"), { max: frames.length - 1, value: game.index, disabled: frames.length < 2 });
  byId("play").disabled = frames.length < 2;
  byId("skip").hidden = present;
  byId("verdict").hidden = !view.result;
  if (view.result) redraw(byId("verdict"), view.result.winner === role ? "Victory" : "Defeat", html("small", {}, frame.sentences.at(-1)));
  drawClock(deadline());
}
