// The star map: its layers, and what picking a hex does.

import { byId, redraw, svg } from "../desk/dom.js";
import { Viewport } from "../viewport.js";
import { systems, view } from "./game.js";
import { RADIUS, boundsOf, boxAround, centre, hexUnder, hexesIn, outline } from "./hexes.js";
import * as markers from "./markers.js";
import { orders } from "../desk/orders.js";
import { thisTab } from "../desk/shelf.js";
import { toast } from "../desk/writing.js";
import { fleets, fleetsAt, isBases, selection } from "./selection.js";
import { grid, space, stars, territory } from "./stars.js";

// The first look is close enough to read, and far enough to show the neighbours.
const FIRST_SCALE = { least: 0.62, most: 1 };
const REMOTE_SCALE = 0.22;
const FAR_SCALE = 0.5;
const NEAR_SCALE = 0.85;

const map = byId("map");
const bounds = boundsOf(view);
const [ruling, under, hover, over] = [svg("g", { "aria-hidden": "true" }), svg("g"), svg("g", { class: "hover" }), svg("g")];
const viewport = new Viewport(map, { bounds, controls: byId("map-controls"), onTap: pick, onChange: moved });
let hovered;
let ruled;

export function startMap() {
  map.append(space(bounds), ruling, territory(), under, hover, stars(), ...markers.battles(), over, ...markers.foreignForces());
  firstLook();
  draw();
  for (const news of ["change", "reach"]) selection.addEventListener(news, draw);
  orders.addEventListener("answer", draw);
  map.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") point(hexUnder(viewport.pointAt(event), view));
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

function show(hex) {
  selection.look(hex);
  viewport.look({ ...centre(hex), scale: Math.max(viewport.scale, FIRST_SCALE.least) });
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
  if (last) return viewport.look(last);
  viewport.fit(boxAround([view.faction.home, ...fleets().map((fleet) => fleet.hex)], RADIUS * 6));
  viewport.look({ scale: Math.min(Math.max(viewport.scale, FIRST_SCALE.least), FIRST_SCALE.most) });
}

function moved(place) {
  thisTab.set("viewport", place);
  map.classList.toggle("far", place.scale < FAR_SCALE);
  map.classList.toggle("remote", place.scale < REMOTE_SCALE);
  rule(place.scale);
}

// A large galaxy has thousands of hexes, so only those in sight are drawn.
function rule(scale) {
  const hexes = scale < REMOTE_SCALE ? [] : hexesIn(map.viewBox.baseVal, view);
  const wanted = `${hexes[0]} ${hexes.at(-1)} ${scale > NEAR_SCALE}`;
  if (wanted !== ruled) redraw(ruling, grid(hexes, scale > NEAR_SCALE));
  ruled = wanted;
}

/** With a fleet in hand, sends it there. Otherwise takes up the hex's fleets, one after another. */
function pick(spot, element) {
  const hex = element?.closest("[data-counter]")?.dataset.counter ?? hexUnder(spot, view);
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
  redraw(over, markers.courses(), markers.plannedYards(), markers.ownForces());
}
