// The Ships tab: every fleet, or the piece in hand with its controls and status display.

import { byId, counted, html, redraw } from "../desk/dom.js";
import { sheetFromItsStart } from "../desk/tabs.js";
import { fleetControls, missions, otherOrders, shipControls } from "./actions.js";
import { fight } from "./commands.js";
import { act, section } from "./controls.js";
import { fieldSection } from "./field.js";
import { emblem, forecastOf, game, isFullyKnown, isShip, liveries, me, onTable } from "./game.js";
import { inForce } from "./in-force.js";
import { pick, pickNext } from "./pointing.js";
import { cripples, deckNotice } from "./prizes.js";
import { steadily } from "./steady.js";

const FATES = ["destroyed", "jumped", "disengaged", "vanished", "lost", "struck"];
let shown;
let pressed = false;

// A button that is replaced between press and release is never clicked, so drawing waits.
byId("ships").addEventListener("pointerdown", ({ target }) => (pressed = Boolean(target.closest("button"))));
for (const release of ["pointerup", "pointercancel"]) {
  addEventListener(release, () => pressed && setTimeout(() => {
    pressed = false;
    drawPanel();
  }));
}

export function drawPanel() {
  if (pressed) return;
  if (game.playing) return byId("ships").toggleAttribute("inert", true);
  const { piece } = game;
  const scrolled = byId("ships").querySelector(".targets")?.scrollTop;
  byId("ships").inert = false;
  steadily(() => redraw(byId("ships"), piece ? inHand(piece) : fleets()));
  if (shown === piece?.id) byId("ships").querySelector(".targets")?.scrollTo(0, scrolled);
  else if (!byId("ships").hidden) {
    byId("ships").parentElement.scrollTo(0, 0);
    sheetFromItsStart();
  }
  shown = piece?.id;
}

function fleets() {
  const [first, ...rest] = game.view.tags.toSorted((a, b) => (b === me) - (a === me)).map(fleet);
  const neutrals = game.view.ships.some(({ side }) => side === "NEUTRAL") && fleet("NEUTRAL");
  return [deckNotice(), cripples(), first, fieldSection(), game.steering && fleetControls(() => fight("auto")), rest, neutrals];
}

function fleet(tag) {
  const { ships, groups, initiative } = game.view;
  const seat = game.status?.sides.find((side) => side.tag === tag);
  const who = tag === me ? "you" : seat?.player ?? (seat?.computer && "the computer");
  const pieces = [...ships, ...groups.filter(onTable)].filter(({ side }) => side === tag);
  return html("section", { class: `station ${liveries[tag].colour}` },
    html("h3", {}, html("span", {}, emblem(tag), tag), html("small", {}, html("bdi", {}, who), game.stage === "fire" && !game.view.options.simultaneous_fire && initiative[0] === tag && " · fires first")),
    pieces.map((piece) => [entry(piece), inForce(piece.id)]));
}

function entry(piece) {
  const { id, name, design, hull, status } = piece;
  const gone = FATES.includes(status);
  return html("button", { class: `entry ${gone ? "gone" : ""}`, "data-key": id, onclick: () => pick(id) },
    html("span", { class: "class-code" }, design ? design.class ?? piece.size.slice(0, 3).toUpperCase() : `×${piece.strength}`),
    html("span", { class: "wrap" }, html("b", {}, html("bdi", {}, name ?? "Fighters")), ` ${id}`,
      html("small", {}, state(piece)),
      !gone && notes(piece),
      forecastOf(id)?.peril && html("small", { class: "peril" }, `It will ${forecastOf(id).peril}.`)),
    !gone && isFullyKnown(piece) && design.hull > 0 && html("span", { class: "hull-left" }, html("progress", { max: design.hull, value: hull, "aria-label": "Hull" }), hull));
}

function notes(piece) {
  const said = isShip(piece) && Object.keys(piece.effects).length > 0 && game.display(piece.id)?.notes;
  return said?.length > 0 && html("small", { class: "effects" }, `It ${said.join(", and ")}.`);
}

function state(piece) {
  if (!isShip(piece)) return `${counted(piece.strength, `${piece.kind.replace("_", "-")} fighter`)} · ${piece.status} · endurance ${piece.endurance}`;
  if (piece.status === "struck") return "has struck its colours";
  if (!onTable(piece)) return piece.status === "undeployed" ? "deploying" : game.frame.whereabouts[piece.id];
  const speed = piece.status === "undeployed" ? forecastOf(piece.id)?.speed ?? piece.speed : piece.speed;
  return `facing ${piece.facing} · speed ${speed}${piece.rolled ? " · rolled" : ""}`;
}

function inHand(piece) {
  const mine = game.steering && piece.side === me && !FATES.includes(piece.status);
  const ship = isShip(piece);
  const display = ship && game.display(piece.id);
  return [
    html("header", { class: `in-hand ${liveries[piece.side].colour}` },
      act("‹ Fleets", () => game.select(null)),
      html("div", { class: "wrap" }, html("h2", {}, emblem(piece.side), html("bdi", {}, piece.name ?? "Fighters")), html("small", {}, `${piece.id} · ${state(piece)}`)),
      act("Next ›", () => pickNext(), { title: "Key: N" })),
    inForce(piece.id, mine && (ship ? "No orders: holds course, fires at will." : "No mission.")),
    mine && (ship ? display && shipControls(piece, display) : section("Mission", missions(piece))),
    display && [html("div", { class: "ship-sheet" }, game.sheet(piece.id)), onTable(piece) && mounts(display)],
    mine && display && otherOrders(piece, display),
  ];
}

function mounts({ systems }) {
  const weapons = [...new Map(systems.filter(({ bands, arcs }) => bands.length && arcs.length).map((each) => [`${each.label} ${each.arcs}`, each])).values()];
  const toggle = ({ name, label, state, arcs }) => act(`${label} · ${arcs.length === 6 ? "all round" : arcs.join(" ")}`, () => game.set({ weapon: game.weapon === name ? null : name }),
    { "aria-pressed": String(game.weapon === name), "data-key": name, title: `${name}: ${state}` });
  return weapons.length > 0 && section("Show one weapon's reach", html("div", { class: "controls" }, weapons.map(toggle)));
}
