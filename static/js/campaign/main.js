// The campaign page.

import { startBuild } from "./build.js";
import { byId } from "./dom.js";
import { startEditor } from "./editor.js";
import { startFleets } from "./fleets.js";
import { game } from "./game.js";
import { startInspector } from "./inspector.js";
import { startMap } from "./map.js";
import { orders } from "./orders.js";
import { startReady } from "./ready.js";
import { startTabs } from "./tabs.js";
import "./watch.js";

const isThePresent = Boolean(byId("stage"));

if (isThePresent) orders.recover();
startTabs();
startMap();
startInspector();
startFleets();
startEditor();
if (game.editable) {
  startBuild();
  startReady();
  document.addEventListener("campaign-status", () => orders.refresh());
}
