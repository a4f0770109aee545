// The star map: its layers, and what picking a hex does.

import { byId, redraw, svg } from "../desk/dom.js";
import { Viewport } from "../viewport.js";
import { game, me, systems, view } from "./game.js";
import { RADIUS, boundsOf, boxAround, centre, hexUnder, hexesIn, outline } from "./hexes.js";
import { arrange, measureAgain } from "./labels.js";
import * as markers from "./markers.js";
import { overlayLayers, overlayNotes, startOverlays } from "./overlays.js";
import { orders } from "../desk/orders.js";
import { thisTab } from "../desk/shelf.js";
import { toast } from "../desk/writing.js";
import { fleets, fleetsAt, isBases, selection } from "./selection.js";
import { grid, names, space, stars, territory } from "./stars.js";

// The first look takes in the player's own space, unless that would leave too few names to read.
const FIRST_SCALE = { least: 0.2, most: 1 };
const CLOSE_SCALE = 0.62;
const REMOTE_SCALE = 0.19;
const NEAR_SCALE = 0.85;
const FINGER_PX = 22;
const BUTTONS_PX = 40;

const map = byId("map");
const bounds = boundsOf(view);
const [ruling, under, hover, over, words] = [svg("g", { "aria-hidden": "true" }), svg("g"), svg("g", { class: "hover" }), svg("g"), svg("g")];
const viewport = new Viewport(map, { bounds, controls: byId("map-controls"), onTap: pick, onChange: moved });
const lastingLabels = [...markers.foreignForces(), ...markers.battleMarks(), ...names()];
let labels = [];
let hovered;
let ruled;
let arrangedAt;

export function startMap() {
  map.append(space(bounds), ruling, territory(), under, hover, stars(), ...markers.battleRings(), ...overlayLayers, over, words);
  firstLook();
  startOverlays();
  draw();
  for (const news of ["change", "reach"]) selection.addEventListener(news, draw);
  orders.addEventListener("answer", draw);
  map.addEventListener("overlay", draw);
  document.addEventListener("agenda", draw);
  document.fonts.addEventListener("loadingdone", () => {
    measureAgain();
    layOut();
  });
  map.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") point(meant(viewport.pointAt(event), event.target));
  });
  map.addEventListener("pointerleave", () => point(undefined));
  byId("find").addEventListener("submit", find);
  document.addEventListener("click", (event) => {
    const hex = event.target.closest("[data-hex]")?.dataset.hex;
    if (hex) show(hex);
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && selection.look(null));
}

export function reveal(hex) {
  viewport.reveal(centre(hex), RADIUS * 5);
}

/** With all that is a jump from it in sight. */
export const bringIntoView = (hex) => frame(boxAround([hex], (view.options.jump_range + 0.5) * Math.sqrt(3) * RADIUS));

/** Clear of the buttons and of the card, as far as the names stay readable. */
function frame(box) {
  const { width, height, bottom } = map.getBoundingClientRect();
  const card = byId("inspector");
  const covered = card.hidden ? 0 : Math.max(0, bottom - card.getBoundingClientRect().top);
  const clear = height - (covered || 2 * BUTTONS_PX);
  const scale = Math.min(Math.max(Math.min(width / box.width, clear / box.height), FIRST_SCALE.least), FIRST_SCALE.most);
  viewport.look({ x: box.x + box.width / 2, y: box.y + box.height / 2 + covered / 2 / scale, scale });
}

function show(hex) {
  selection.look(hex);
  viewport.look({ ...centre(hex), scale: Math.max(viewport.scale, CLOSE_SCALE) });
  map.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

function find(event) {
  event.preventDefault();
  const typed = event.target.place.value.trim().toLowerCase();
  const found = view.systems.find(({ name, hex }) => hex === typed || name.toLowerCase().startsWith(typed));
  if (!found) return toast("warning", "No system has that name.");
  event.target.closest("details").open = false;
  event.target.reset();
  show(found.hex);
  map.focus();
}

function firstLook() {
  const last = thisTab.get("viewport");
  if (view.result) return viewport.fit();
  if (view.battles.length) return viewport.look({ scale: last?.scale ?? FIRST_SCALE.most, ...centre(view.battles[0].hex) });
  if (last?.turn === view.turn) return viewport.look(last);
  const own = [...view.systems.filter((system) => system.owner === me), ...fleets(), ...game.threats].map(({ hex }) => hex);
  const realm = boxAround(own.length ? own : [view.faction.home], RADIUS * 2);
  // A small realm is shown with its neighbours.
  const [width, height] = [realm.width, realm.height].map((side) => Math.max(side, RADIUS * 12));
  frame({ x: realm.x - (width - realm.width) / 2, y: realm.y - (height - realm.height) / 2, width, height });
}

function moved(place) {
  thisTab.set("viewport", { ...place, turn: view.turn });
  map.classList.toggle("remote", place.scale < REMOTE_SCALE);
  if (place.scale === arrangedAt) rule(place.scale);
  else layOut();
}

function layOut() {
  arrangedAt = viewport.scale;
  arrange(labels, [...systems.keys()], viewport.scale);
  ruled = null;
  rule(viewport.scale);
}

// A large galaxy has thousands of hexes, so only those in sight are drawn.
function rule(scale) {
  const hexes = scale < REMOTE_SCALE ? [] : hexesIn(map.viewBox.baseVal, view);
  const wanted = `${hexes[0]} ${hexes.at(-1)}`;
  if (wanted !== ruled) redraw(ruling, grid(hexes, scale, scale > NEAR_SCALE));
  ruled = wanted;
}

/** Where hexes are smaller than a finger, a near miss of a system is taken for the system. */
function meant(spot, element) {
  const away = (hex) => Math.hypot(centre(hex).x - spot.x, centre(hex).y - spot.y) * viewport.scale;
  const near = [...systems.keys(), ...fleets().map(({ hex }) => hex)].filter((hex) => away(hex) < FINGER_PX);
  return element?.closest("[data-for]")?.dataset.for ?? near.sort((a, b) => away(a) - away(b))[0] ?? hexUnder(spot, view);
}

/** With a fleet in hand, sends it there. Otherwise takes up the hex's fleets, one after another. */
function pick(spot, element) {
  const hex = meant(spot, element);
  if (hex && selection.aiming && hex !== selection.hex) return selection.moveTo(hex);
  const here = fleetsAt(hex).sort((a, b) => isBases(a) - isBases(b) || b.points - a.points);
  const next = here[here.indexOf(selection.fleet) + 1];
  selection.look(systems.has(hex) || next ? hex : null, next);
}

function point(hex) {
  if (hex === hovered) return;
  hovered = hex;
  const aimed = hex && selection.aiming && hex !== selection.hex;
  redraw(hover,
    hex && svg("path", { class: "pointed", d: outline(hex) }),
    aimed && selection.reach.includes(hex) && markers.arrow(selection.hex, hex, true));
}

function draw() {
  map.classList.toggle("aiming", selection.aiming);
  point(undefined);
  redraw(under, markers.highlights());
  redraw(over, markers.courses(), markers.plannedYards());
  labels = [...markers.ownForces(), ...lastingLabels, ...markers.roomNotes(), ...overlayNotes()];
  redraw(words, labels.map(({ element }) => element));
  layOut();
}
