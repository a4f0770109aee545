// The terrain, as the server draws it, and its legend.

import { byId, html, redraw, svg } from "../desk/dom.js";
import { hideCrowded } from "./crowding.js";
import { game } from "./game.js";
import { UNIT } from "./space.js";

let shown = null;
let explained = null;

export function drawTerrain() {
  const legend = game.frame.legend ?? [];
  const picture = legend.length ? game.terrain() : null;
  // The last picture stays up while the next is on its way.
  if (picture === undefined || picture === shown) return;
  shown = picture;
  const features = [...(picture?.querySelectorAll("[data-feature]") ?? [])];
  redraw(byId("terrain"), svg("g", { transform: `scale(${UNIT})` }, features.map((each) => each.cloneNode(true))));
  hideCrowdedLabels();
  const kinds = new Map(legend.toReversed().map((entry) => [entry.label, entry]));
  redraw(byId("legend"), [...kinds.values()].reverse().map((entry) => chip(entry, features)));
  explain(legend.some(({ feature }) => feature === explained) ? explained : null);
}

/** Words keep their size as the table shrinks. Where two meet, the larger feature keeps its name. */
export const hideCrowdedLabels = () => hideCrowded(byId("terrain").querySelectorAll("text"));

function chip({ feature, label }, features) {
  const drawing = features.find(({ dataset }) => dataset.feature === feature);
  const button = html("button", { type: "button", title: label, "aria-label": label, "data-about": feature },
    svg("svg", { viewBox: drawing.dataset.box, "aria-hidden": "true" }, [...drawing.querySelectorAll("path")].map((part) => part.cloneNode())));
  button.addEventListener("click", () => explain(explained === feature ? null : feature));
  return button;
}

/** Shows a feature's rule, or with no feature puts it away. */
export function explain(feature) {
  const entry = game.frame.legend?.find((each) => each.feature === feature);
  explained = entry ? feature : null;
  byId("terrain-rule").hidden = !entry;
  redraw(byId("terrain-rule"), entry && [html("b", {}, entry.label), " ", html("small", {}, `${entry.feature} · ${entry.rule}`), html("br"), entry.about]);
  for (const button of byId("legend").children) button.setAttribute("aria-pressed", button.dataset.about === explained);
}
