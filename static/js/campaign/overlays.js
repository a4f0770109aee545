// The buttons that lay the threats, or the last turn's moves, over the map.

import { byId, redraw, svg } from "../desk/dom.js";
import { thisTab } from "../desk/shelf.js";
import { view } from "./game.js";
import * as lastTurn from "./last-turn.js";
import { selection } from "./selection.js";
import * as threats from "./threats.js";

const PLAYBACK_MS = 5000;

class Overlay {
  isOn = false;

  /**
   * @param {string} name
   * @param {typeof threats} drawing
   */
  constructor(name, drawing) {
    this.drawing = drawing;
    /** @type {HTMLElement | null} The page has none if there is nothing to show. */
    this.button = byId(`show-${name}`);
    this.layer = svg("g", { class: `overlay ${name}`, "aria-hidden": "true" });
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    if (!this.button) return;
    this.isOn = isOn;
    this.button.ariaPressed = String(isOn);
    redraw(this.layer, isOn && this.drawing.shapes());
    this.layer.dispatchEvent(new Event("overlay", { bubbles: true }));
  }
}

const [danger, playback] = [new Overlay("threats", threats), new Overlay("last-turn", lastTurn)];
const overlays = [danger, playback];

export const overlayLayers = overlays.map(({ layer }) => layer);
export const overlayNotes = () => overlays.flatMap((one) => (one.isOn ? one.drawing.notes() : []));

export function startOverlays() {
  for (const one of overlays) one.button?.addEventListener("click", () => one.turn(!one.isOn));
  danger.button?.addEventListener("click", () => thisTab.set("threats", danger.isOn));
  danger.turn(Boolean(thisTab.get("threats")));
  // The playback dims the counters, which are needed as soon as the player picks anything.
  selection.addEventListener("change", () => playback.isOn && playback.turn(false));
  playOnce();
}

// A turn plays by itself the first time that this tab shows it.
function playOnce() {
  const isNew = thisTab.get("played") !== view.turn && view.phase !== "battles";
  if (!isNew || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  thisTab.set("played", view.turn);
  playback.turn(true);
  const timer = setTimeout(() => playback.turn(false), PLAYBACK_MS);
  playback.button?.addEventListener("click", () => clearTimeout(timer));
}
