// A form for each order that the fleet in hand, or its ticked ships, can be given.

import { button, counted, html, option } from "../desk/dom.js";
import { give } from "../desk/writing.js";
import { markAsSent } from "../typing.js";
import { designs, game, placeName, ships, view } from "./game.js";
import { place, quoted } from "./names.js";
import { isDetachment, isEngaged, selection, sizeOf } from "./selection.js";
import { fleetStanding } from "./standing-forms.js";

const STANCES = {
  aggressive: "Aggressive: never flees",
  balanced: "Balanced: flees if beaten",
  cautious: "Cautious: shuns even odds",
  evade: "Evade: flees at once",
};
const FIGHTS = { "": "Ask me", command: "I command", auto: "The computer", tabletop: "On the tabletop" };
const PLACES = { "": "Ask me", space: "Free space", world: "A world", giant: "The gas giant", belt: "The belt" };
let moreIsOpen = false;

const isNew = (id) => ships.get(id).isNew;

export function fleetForms(fleet) {
  if (isEngaged(fleet)) return [html("p", { class: "muted" }, "This fleet is in battle, and takes no orders until the result is in.")];
  const { ids, subject } = selection;
  const chosen = ids.length ? ids : fleet.ships;
  const atYard = view.turn > 0 && chosen.length > 0 && !ids.some(isNew) && game.workshops.includes(fleet.hex);
  const whom = ids.length ? counted(ids.length, "ticked ship") : "the fleet";
  return [
    selection.aiming && oneField(`Move ${whom} to`, "Move", { list: "places", placeholder: "System or hex" }, (where) => selection.moveTo(where)),
    html("div", { class: "actions" },
      selection.aiming && button("Hold", () => selection.hold()),
      atYard && chosen.some(lacksFighters) && button("Rearm", () => give(`REARM ${subject}`)),
      atYard && button("Scrap", () => give(`SCRAP ${subject}`), { class: "button small danger" }),
    ),
    fleetStanding(fleet),
    // Transfers are made before moves, so new ships that a move has split off cannot be named in one.
    !(isDetachment(fleet) && fleet.ships.length < sizeOf(fleet)) && html("details", { class: "quiet", open: moreIsOpen, ontoggle: (event) => (moreIsOpen = event.target.open) },
      html("summary", { "data-key": "more" }, "Rename, transfer, tactics"),
      html("div", { class: "stack" },
        renaming(fleet, ids),
        oneField(`Transfer ${whom} to`, "Transfer", { list: "fleet-names", placeholder: "A fleet, old or new" },
          (name) => give(`TRANSFER ${subject} TO ${quoted(name)}`)),
        !isDetachment(fleet) && tactics(fleet),
      ),
    ),
  ];
}

function lacksFighters(id) {
  const { design, condition: { fighters = [] } } = ships.get(id);
  return fighters.filter(({ strength = game.groupSize }) => strength === game.groupSize).length < designs.get(design).bays;
}

function oneField(label, verb, attributes, act) {
  const input = html("input", { required: true, maxlength: 60, autocomplete: "off", "data-key": verb, ...attributes });
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    input.value = "";
    if (typed) act(typed);
  };
  return html("form", { class: "inline-form", onsubmit }, html("label", { class: "field" }, label, input), html("button", { class: "button" }, verb));
}

function renaming(fleet, ids) {
  if (ids.length === 1 && !isNew(ids[0])) return oneField(`New name for ${ids[0]}`, "Rename", {}, (name) => give(`NAME ${ids[0]} ${quoted(name)}`));
  return oneField("New name for the fleet", "Rename", {}, async (name) => {
    const order = isDetachment(fleet) ? `TRANSFER ${fleet.ships.join(", ")} TO` : `NAME ${quoted(fleet.name)}`;
    await give(`${order} ${quoted(name)}`);
    selection.look(fleet.hex, { name });
  });
}

function menu(labels, chosen) {
  return html("select", {}, Object.entries(labels).map(([value, label]) => option(value, label, value === chosen)));
}

function tactics(fleet) {
  const stance = menu(STANCES, fleet.tactics.stance ?? "balanced");
  const flee = html("input", { type: "number", min: 0, max: 100, value: fleet.tactics.flee_at });
  const refuge = html("input", { list: "places", placeholder: "The nearest", value: fleet.retreat_to && placeName(fleet.retreat_to) });
  const [fight, defence] = [menu(FIGHTS, fleet.fight), menu(PLACES, fleet.defend_at)];
  const onsubmit = (event) => {
    event.preventDefault();
    const start = `TACTICS ${quoted(fleet.name)} `;
    const fleeing = flee.value && ` FLEE AT ${flee.valueAsNumber}%`;
    const retreat = refuge.value.trim() && ` RETREAT TO ${place(refuge.value.trim())}`;
    const answers = (fight.value && ` FIGHT ${fight.value}`) + (defence.value && ` DEFEND AT ${defence.value}`);
    give(start + stance.value.toUpperCase() + fleeing + retreat + answers.toUpperCase(), (text) => text.startsWith(start));
    markAsSent(event.target);
  };
  const field = (label, control) => {
    control.dataset.key = `${fleet.name} ${label}`;
    return html("label", { class: "field" }, label, control);
  };
  return html("form", { class: "tactics", onsubmit },
    field("Stance", stance), field("Flee at % hull lost", flee), field("Retreat to", refuge),
    field("Who fights", fight), field("Defend at", defence),
    html("button", { class: "button", "data-key": "tactics" }, "Set tactics"));
}
