// Under the editor: the turn's forecast, and earlier versions of the orders.

import { button, byId, html, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { ask } from "../desk/server.js";
import { amend } from "../desk/writing.js";
import { game, placeName, resourceFree, view } from "./game.js";
import { shipsInWords } from "./reinforcements.js";
import { course, fleets } from "./selection.js";

export function startForecast() {
  byId("versions")?.addEventListener("toggle", (event) => event.target.open && listVersions());
  orders.addEventListener("answer", drawAnswer);
  drawAnswer();
}

function drawAnswer() {
  const { forecast } = orders.answer;
  redraw(byId("forecast"), view.phase !== "ended" && [html("h3", {}, "Forecast"), html("ul", {}, forecastLines(forecast))]);
  if (game.editable && !resourceFree) byId("treasury").textContent = forecast.treasury;
}

function forecastLines({ spent, treasury, salvage, new_yards, landings }) {
  const line = (text, hex) => html("li", {}, html("span", { class: "wrap" }, text), hex && html("button", { class: "hex-link", "data-hex": hex }, hex));
  return [
    landings.map(({ hex, fleet, ships }) => line(`${shipsInWords(ships)} will join ${fleet}.`, hex)),
    !resourceFree && line(`You spend ${spent} RP and keep ${treasury}.${salvage ? ` Scrapping brings ${salvage} RP next turn.` : ""}`),
    new_yards.map((hex) => line(`A new yard at ${placeName(hex)}.`, hex)),
    fleets().filter((fleet) => fleet.route.length).map((fleet) => line([html("bdi", {}, fleet.name), `: ${course(fleet)}`], fleet.ends)),
  ];
}

async function listVersions() {
  const list = byId("versions").querySelector("ul");
  try {
    const versions = await ask(`turns/${view.turn}/orders/`);
    redraw(list, versions.length ? versions.map(version) : html("li", { class: "muted" }, "Nothing is saved yet."));
  } catch (error) {
    redraw(list, html("li", { class: "notice danger" }, error.message));
  }
}

function version({ text, saved_at }) {
  const when = new Date(saved_at).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const restore = () => amend(`Restored the orders of ${when}.`, () => text.split(/\r?\n/)).then(listVersions);
  return html("li", {}, html("div", { class: "row spread" }, when, button("Restore", restore)), html("pre", {}, text || "(no orders)"));
}
