// The battle's board, for fighting it or watching it again.

import { byId, html, redraw } from "../desk/dom.js";
import { startEditor } from "../desk/editor.js";
import { orders } from "../desk/orders.js";
import { startReady } from "../desk/ready.js";
import { ask } from "../desk/server.js";
import { drawStandIns } from "../desk/stand-ins.js";
import { startTabs } from "../desk/tabs.js";
import { drawBar, startBar } from "./bar.js";
import { thinNotes } from "./crowding.js";
import { game } from "./game.js";
import { bringIntoSight } from "./in-sight.js";
import { drawLog } from "./log.js";
import { drawPanel } from "./panel.js";
import { drawPlans } from "./plans.js";
import { startPointing } from "./pointing.js";
import { startSync, termsOf } from "./sync.js";
import { drawTable, showAll } from "./table.js";
import { drawTerrain } from "./terrain.js";

const fighting = Boolean(byId("order-text"));

function draw() {
  for (const part of [drawTerrain, drawTable, drawPlans, drawPanel, drawLog, drawBar]) part();
  drawStandIns(game.status);
  bringIntoSight(game.selected);
  thinNotes(byId("table"));
}

function drawStanding() {
  const standing = orders.answer.in_force.filter((order) => order.standing);
  redraw(byId("standing"), standing.length > 0 && [
    html("h3", {}, "Standing orders"),
    html("ul", { class: "in-force" }, standing.map(({ text }) => html("li", {}, html("code", {}, text)))),
  ]);
}

function startOrders(answer) {
  orders.open(answer, termsOf(answer));
  orders.recover();
  startEditor();
  startReady();
  drawStanding();
  orders.addEventListener("answer", () => {
    drawStanding();
    game.set();
    game.askChoices();
  });
  startSync();
}

async function start() {
  // The orders first: if a step is played between the two, they are then seen to be behind.
  const answer = fighting && (await ask("orders/"));
  game.add(await ask("steps/"));
  // A replay opens with the ships on the table, which is after deployment if there was one.
  game.index = fighting ? game.frames.length - 1 : Math.max(0, game.frames.findIndex(({ view }) => view.waiting?.stage !== "deploy"));
  if (fighting) startOrders(answer);
  game.addEventListener("change", draw);
  startTabs("battle", "ships");
  startPointing();
  startBar();
  draw();
  showAll();
}

start().catch((error) => {
  byId("hint").textContent = `${error.message} Reload the page to try again.`;
  throw error;
});
