// Keeps up with the server. The socket only says that something changed; the steps are then asked for.

import { byId, redraw } from "../desk/dom.js";
import { offerRescued } from "../desk/editor.js";
import { orders } from "../desk/orders.js";
import { ask } from "../desk/server.js";
import { toTheTop } from "../desk/tabs.js";
import { keepUp } from "../desk/waiting.js";
import { game } from "./game.js";
import { isRunning, playOn, skip } from "./playback.js";
import { showAll } from "./table.js";

export const termsOf = (answer) => ({
  unit: "step",
  round: answer.step,
  turn: game.frames.at(-1).view.turn,
  editable: game.status.phase !== "ended",
});

export function startSync() {
  keepUp(game.status.slug, catchUp);
  document.addEventListener("visibilitychange", () => document.hidden && skip());
}

async function catchUp() {
  const status = await ask("");
  if (status.step === orders.round && status.step === game.frames.length) {
    game.set({ status });
    return orders.refresh();
  }
  const [frames, answer] = await Promise.all([ask(`steps/?after=${game.frames.length}`), ask("orders/")]);
  const last = game.frames.length - 1;
  Object.assign(game, { status, selected: null, menu: null });
  game.add(frames);
  redraw(byId("toast"));
  toTheTop();
  if (!isRunning()) game.index = last;
  const played = playOn({ toTheEnd: true });
  await orders.moveOn(answer, termsOf(answer));
  offerRescued();
  played.then(() => game.playing || game.selected || showAll());
}
