// The board of a deck assault, for fighting it or watching it again.

import { byId, redraw } from "../desk/dom.js";
import { offerRescued, startEditor } from "../desk/editor.js";
import { orders } from "../desk/orders.js";
import { startReady } from "../desk/ready.js";
import { ask } from "../desk/server.js";
import { drawStandIns } from "../desk/stand-ins.js";
import { startTabs, toTheTop } from "../desk/tabs.js";
import { keepUp } from "../desk/waiting.js";
import { drawBar, playOn, startBar } from "./bar.js";
import { asIfReady, consultingMe } from "./consulting.js";
import { drawDeck } from "./deck.js";
import { game } from "./game.js";
import { drawLog, drawPanel } from "./panel.js";

const fighting = Boolean(byId("order-text"));

function draw() {
  for (const part of [drawDeck, drawPanel, drawLog, drawBar]) part();
  drawStandIns(game.status);
}

const isFirstTurn = () => game.frames.at(-1).view.turn === 0;
const toShow = (answer) => (isFirstTurn() && answer.step === game.frames.at(-1).step ? asIfReady(answer).catch(() => answer) : answer);

function termsOf(answer) {
  const { view } = game.frames.at(-1);
  return { unit: "step", round: answer.step, turn: view.turn + 1, editable: !view.result };
}

async function catchUp() {
  const status = await ask("");
  if (status.step === orders.round && status.step <= game.frames.at(-1).step) {
    game.set({ status });
    return orders.refresh();
  }
  const answer = await ask("orders/");
  game.frames.push(...(await ask(`steps/?after=${game.frames.at(-1).step}`)));
  Object.assign(game, { status, party: null });
  redraw(byId("toast"));
  toTheTop();
  await orders.moveOn(await toShow(answer), termsOf(answer));
  offerRescued();
  if (!game.playing) playOn();
}

async function start() {
  // The orders first: if a turn is played between the two, they are then seen to be behind.
  const answer = fighting && (await ask("orders/"));
  game.frames = await ask("steps/");
  game.index = game.frames.length - 1;
  if (fighting) {
    orders.complete = (text) => (isFirstTurn() ? consultingMe(text) : text);
    orders.open(await toShow(answer), termsOf(answer));
    orders.recover();
    startEditor();
    startReady();
    orders.addEventListener("answer", () => game.playing || game.set());
    keepUp(game.status.slug, catchUp);
  }
  game.addEventListener("change", draw);
  startTabs("assault", "troops");
  startBar();
  draw();
}

start().catch((error) => {
  byId("hint").textContent = `${error.message} Reload the page to try again.`;
  throw error;
});
