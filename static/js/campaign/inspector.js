// The card on the map: the system looked at, or the fleet in hand.

import { button, byId, counted, html, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { withdraw } from "../desk/writing.js";
import { designs, emblem, factionName, game, isStale, placeName, resourceFree, ships, systems } from "./game.js";
import { roomInFull } from "./room.js";
import { course, fleetsAt, largestFirst, selection, sizeOf } from "./selection.js";

const card = byId("inspector");

export function startInspector() {
  for (const news of ["change", "reach"]) selection.addEventListener(news, draw);
  // On a small phone the card opens below the fold, and its chips are needed before the next tap.
  card.parentElement.addEventListener("click", () => selection.aiming && card.scrollIntoView({ block: "nearest" }));
  orders.addEventListener("answer", draw);
}

function draw() {
  const { hex, fleet } = selection;
  card.hidden = !hex;
  if (!hex) return;
  card.classList.toggle("strip", selection.aiming);
  const close = button("×", () => selection.look(null), { class: "button quiet small close", "aria-label": "Close" });
  const scrolled = card.querySelector(".chips")?.scrollLeft;
  redraw(card, close, selection.aiming ? inHand(fleet) : system(hex), otherFleets(hex), selection.aiming && overfilled());
  card.querySelector(".chips")?.scrollTo(scrolled, 0);
}

function inHand(fleet) {
  const { ids } = selection;
  const several = sizeOf(fleet) > 1;
  const whole = several ? "the fleet, or tick some ships" : "the fleet";
  return [
    html("h2", {}, html("bdi", {}, fleet.name), " ", html("small", {}, course(fleet))),
    html("p", { class: "prompt" }, `Pick a hex for ${ids.length ? ids.join(", ") : whole}.`),
    several && html("div", { class: "chips" }, largestFirst(fleet).map(chip)),
    html("div", { class: "actions" },
      several && button("One picket", () => selection.tickPicket(), { "data-key": "picket", title: "Tick the cheapest warship" }),
      (ids.length ? fleet.route.length > 0 : !fleet.line) && button(ids.length ? "Leave here" : "Hold", () => selection.hold()),
      fleet.line && !ids.length && button("Cancel order", () => withdraw(fleet.line)),
      systems.has(fleet.hex) && button(`About ${placeName(fleet.hex)}`, () => selection.look(fleet.hex), { class: "button quiet small" }),
    ),
  ];
}

function overfilled() {
  const [hexes, refusals] = [Object.keys(selection.overfills), Object.values(selection.overfills)];
  return hexes.length > 0 && html("details", { class: "overfills", open: card.querySelector(".overfills")?.open },
    html("summary", { "data-key": "overfills" }, `No room at ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(hexes.map(placeName))}`),
    refusals.map((why) => html("p", {}, why)));
}

function chip(id) {
  const { name, design } = ships.get(id);
  const title = `${id} ${name} (${design})`;
  return button(designs.get(design).code, () => selection.tick(id), {
    "aria-pressed": String(selection.ticked.has(id)), "aria-label": title, title, "data-key": id,
  });
}

function system(hex) {
  const found = systems.get(hex);
  if (!found) return [html("h2", {}, "Deep space ", html("small", {}, hex)), room(hex)];
  const bodies = found.bodies?.map((body) => game.bodyNames[body]).join(", ");
  return [
    html("h2", {}, html("bdi", {}, found.name), " ", html("small", {}, `${hex} · ${found.rp ?? "?"} ${resourceFree ? "points" : "RP a turn"}`)),
    html("p", { class: "muted bodies" }, bodies ?? "not surveyed yet"),
    html("p", {}, ownership(found), found.yard && " · shipyard", found.battle && " · locked by a battle", isStale(found) && html("span", { class: "muted" }, ` · last seen on turn ${found.seen}`)),
    Object.entries(game.sightings[hex] ?? {}).map(([tag, { text }]) => html("p", {}, emblem(tag), `${tag}: ${text}`)),
    room(hex),
    game.notes[hex] && html("p", { class: "note" }, html("q", { dir: "auto" }, game.notes[hex])),
    html("p", {}, html("a", { href: `${game.story}systems/${hex}/` }, "History and notes")),
    game.editable && Object.keys(game.sightings[hex] ?? {}).length > 0 && html("p", {}, html("a", { href: `odds/?at=${hex}` }, "What are my odds?")),
    game.battles.filter((battle) => battle.hex === hex).map(({ url, finished }) =>
      html("p", {}, html("a", { href: url }, finished ? "Read the battle report" : "Go to the battle"))),
  ];
}

const room = (hex) => roomInFull(hex) && html("p", { class: "muted room-left" }, roomInFull(hex));

function ownership({ owner, seen, lost }) {
  if (owner) return [emblem(owner), html("bdi", {}, factionName(owner))];
  if (lost) return "Lost; its owner is not known";
  return seen === null ? "Never visited" : "Unclaimed";
}

function otherFleets(hex) {
  const others = fleetsAt(hex).filter((fleet) => !selection.aiming || fleet !== selection.fleet);
  return others.length > 0 && html("div", { class: "chips others" }, others.map((fleet) =>
    button(`${fleet.name} · ${counted(sizeOf(fleet), "ship")}`, () => selection.look(hex, fleet))));
}
