// Around the table: the turn, its clock, who we wait for, and the replay's controls.

import { byId, html, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { drawClock, waiting, write } from "../desk/waiting.js";
import { fight } from "./commands.js";
import { game, me } from "./game.js";
import { caption } from "./log.js";
import { isRunning, playOn, skip } from "./playback.js";
import { hint } from "./pointing.js";
import { deckAddress } from "./prizes.js";
import { showAll } from "./table.js";

const STAGES = { deploy: "Place your ships", orders: "Plot moves", fire: "Aim fire", assault: "Deck assault", prizes: "Take prizes" };
const TITLE = document.title;

export function startBar() {
  byId("take-back")?.addEventListener("click", () => fight("command"));
  byId("ready")?.addEventListener("click", askAboutPerils, { capture: true });
  byId("skip").addEventListener("click", () => (isRunning() ? skip() : scrubTo(game.frames.length - 1)));
  byId("play").addEventListener("click", replay);
  byId("scrub").addEventListener("input", ({ target }) => scrubTo(Number(target.value)));
  setInterval(() => drawClock(game.status?.deadline), 1000);
}

/** A ship that is set to crash has only a warning among many, which is easily passed over. @param {Event} press */
function askAboutPerils(press) {
  const perils = orders.answer.forecast.filter(({ peril }) => peril).map(({ ship, peril }) => `${ship} will ${peril}.`);
  if (!orders.ready && perils.length && !confirm(`${perils.join("\n")}\n\nPlay the turn anyway?`)) press.stopImmediatePropagation();
}

function scrubTo(index) {
  game.set({ index, tool: null });
  game.askChoices();
  showAll();
}

/** From the end, a battle that is over plays from its start, and a live one from its last turn's. */
function replay() {
  const { frames, frame, view } = game;
  if (isRunning()) return skip();
  if (frame === frames.at(-1)) {
    const turn = game.stage === "fire" ? view.turn : view.turn - 1;
    game.index = view.result ? 0 : Math.max(0, frames.findIndex((each) => each.view.turn === turn));
  }
  return playOn({ toTheEnd: false });
}

export function drawBar() {
  const { view, stage, status, frames, frame, playing } = game;
  const present = frame === frames.at(-1) && !playing;
  const over = !frames.at(-1).view.waiting;
  const turn = playing ? frame.events[0]?.turn ?? 0 : view.turn;
  byId("bridge").dataset.stage = playing ? "playing" : !stage ? "ended" : game.current ? `${view.turn} ${stage}` : "past";
  write("turn", turn ? `Turn ${turn}` : "Deployment");
  write("stage", playing ? "" : !stage ? "The battle is over" : game.current ? STAGES[stage] : "Looking back");
  write("waiting", over ? "" : waiting(status));
  document.title = `${status?.your_turn ? "Your turn · " : ""}${TITLE}`;
  byId("to-report").hidden = !over;
  if (byId("ready")) {
    const onDeck = deckAddress();
    Object.assign(byId("to-deck"), { hidden: !onDeck, href: onDeck });
    Object.assign(byId("ready"), { hidden: over || Boolean(onDeck) || status.choice !== "command", disabled: !game.commanding || stage === "assault" });
    byId("save-state").hidden = over || Boolean(onDeck);
    byId("order-text").readOnly = !orders.editable;
    byId("take-back").hidden = over || status.choice === "command" || !status.may_command;
  }
  Object.assign(byId("scrub"), { max: frames.length - 1, value: game.index, disabled: isRunning() || frames.length < 2 });
  byId("scrub").setAttribute("aria-valuetext", byId("turn").textContent);
  byId("play").disabled = frames.length < 2;
  write("play", isRunning() ? "Stop" : present ? "Replay" : "Play");
  write("skip", isRunning() ? "Skip" : over ? "To the end" : "To the present");
  byId("skip").hidden = present;
  byId("verdict").hidden = playing || Boolean(stage);
  if (view.result) redraw(byId("verdict"), verdict(view.result), html("small", {}, closingWords(frames)));
  if (!playing) caption(hint());
  byId("table").classList.toggle("aiming", Boolean(game.tool));
  drawClock(status?.deadline);
}

// Prizes are taken after the battle has ended, so this is not always the last thing told.
function closingWords(frames) {
  const told = frames.flatMap(({ events, sentences }) => events.map((event, index) => ({ ...event, words: sentences[index] })));
  const end = told.findLastIndex(({ event }) => event === "battle_ended");
  if (end < 0) return "";
  const reasons = told.filter(({ rule, turn, note }) => rule === "C30" && turn === told[end].turn && note && !note.includes("ceasefire"));
  return [told[end].words, ...reasons.map(({ words }) => words), !reasons.length && "No enemies are left to fight."].filter(Boolean).join("\n");
}

function verdict({ ending, holders }) {
  if (ending !== "victory") return ending;
  return !me ? "Battle's end" : holders.includes(me) ? "Victory" : "Defeat";
}
