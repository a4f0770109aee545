// The campaign page.

import { byId } from "../desk/dom.js";
import { startEditor } from "../desk/editor.js";
import { orders } from "../desk/orders.js";
import { startReady } from "../desk/ready.js";
import { startTabs } from "../desk/tabs.js";
import { startBuild } from "./build.js";
import { startFleets } from "./fleets.js";
import { startForecast } from "./forecast.js";
import { game, resourceFree, view } from "./game.js";
import { startInspector } from "./inspector.js";
import { startMap } from "./map.js";
import { startNextFleet } from "./next-fleet.js";
import { startOutdated } from "./outdated.js";
import { startReinforcements } from "./reinforcements.js";
import { startReport } from "./report.js";
import { startStanding } from "./standing.js";
import { startYardStanding } from "./standing-forms.js";
import "./watch.js";

const isThePresent = Boolean(byId("stage"));

if (isThePresent) orders.recover();
startTabs(`${view.turn} ${view.phase}`, game.editable && view.turn === 0 ? "build" : "report");
startMap();
startInspector();
startFleets();
startEditor();
startForecast();
startStanding();
startReport();
if (game.editable) {
  if (resourceFree) startReinforcements();
  else startBuild();
  startNextFleet();
  startYardStanding();
  startReady();
  startOutdated();
  document.addEventListener("campaign-status", () => orders.refresh());
}
