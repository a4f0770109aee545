// The list of fleets. The one in hand opens, to show its ships and a form for each order.

import { button, byId, counted, html, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { showTab } from "../desk/tabs.js";
import { withdraw } from "../desk/writing.js";
import { fleetForms } from "./fleet-forms.js";
import { designs, game, placeName, resourceFree, ships } from "./game.js";
import { reveal } from "./map.js";
import { picketsFolded } from "./pickets.js";
import { course, fleets, largestFirst, selection, sizeOf } from "./selection.js";
import { inForce } from "./standing.js";

const panel = byId("fleets");

export function startFleets() {
  draw();
  orders.addEventListener("answer", draw);
  selection.addEventListener("change", () => {
    draw();
    if (selection.fleet) bringUp();
  });
}

// Beside the map the list scrolls by itself. Under it, scrolling would take the map away.
function bringUp() {
  showTab("fleets");
  const sheets = panel.parentElement;
  if (sheets.scrollHeight > sheets.clientHeight) panel.querySelector(".open").scrollIntoView({ block: "nearest" });
}

function draw() {
  const none = html("p", { class: "empty" }, game.editable && !resourceFree ? "You have no ships. Buy some under Build." : "No ships.");
  redraw(panel, fleets().length ? picketsFolded(fleets(), entry) : none);
  redraw(byId("fleet-names"), fleets().map(({ name }) => html("option", { value: name })));
}

function entry(fleet) {
  const open = fleet === selection.fleet;
  const toggle = () => {
    selection.look(open ? null : fleet.hex, open ? null : fleet);
    if (!open) reveal(fleet.hex);
  };
  return html("article", { class: `fleet ${open ? "open" : ""}` },
    html("header", {},
      html("button", { class: "fleet-title", onclick: toggle, "aria-expanded": String(open), "data-key": `fleet ${fleet.name}` },
        html("b", {}, html("bdi", {}, fleet.name)),
        html("span", { class: fleet.route.length ? "under-way" : "muted" }, course(fleet)),
        html("small", {}, `${makeUp(fleet)} · ${resourceFree ? fleet.capped_points : fleet.points} points${fleet.size ? ` · size ${fleet.size}` : ""}${duties(fleet)}`),
      ),
      game.editable && fleet.line && button("×", () => withdraw(fleet.line), {
        class: "button quiet small", title: "Cancel this order", "aria-label": `Cancel the order for ${fleet.name}`,
      }),
    ),
    open && [shipList(fleet), html("p", { class: "help" }, tactics(fleet)), caps(fleet), game.editable && fleetForms(fleet), printLink(fleet)],
  );
}

const DUTIES = { "ALWAYS PICKET": "leaves pickets", "ALWAYS REARM": "rearms", UNITE: "joining", DELEGATE: "moved by the computer" };

function duties({ name }) {
  const own = inForce().filter(({ fleet }) => fleet === name);
  return Object.entries(DUTIES).map(([verb, words]) => (own.some(({ order }) => order.startsWith(verb)) ? ` · ${words}` : "")).join("");
}

/** Sheets are of the fleet as the turn opened, so one that orders have just formed has none. */
function printLink({ name }) {
  const address = `${game.packUrl}?${new URLSearchParams({ fleet: name })}`;
  const afloat = game.packUrl && game.view.fleets.some((fleet) => fleet.name === name);
  return afloat && html("p", { class: "help" }, html("a", { href: address }, "Print its ship sheets"));
}

function caps({ size }) {
  const row = game.caps.find(({ points }) => points === size);
  return row && html("p", { class: "help" },
    `Caps at size ${size}: ${counted(row.ships, "warship")}, ${row.capital_points} points of capital ships, ${row.heavy_points} with cruisers, `,
    `${counted(row.fighter_groups, "fighter group")}, ${counted(row.wombs, "drone womb")}.`);
}

function makeUp(fleet) {
  const counts = new Map(Object.entries(fleet.new_ships));
  for (const id of fleet.ships) counts.set(ships.get(id).design, (counts.get(ships.get(id).design) ?? 0) + 1);
  const sorted = [...counts].sort(([a], [b]) => designs.get(b).price - designs.get(a).price);
  return sorted.map(([name, count]) => `${count > 1 ? `${count}× ` : ""}${designs.get(name).code}`).join(", ");
}

function tactics({ tactics: { stance = "balanced", flee_at }, retreat_to }) {
  const fleeing = flee_at == null ? "" : `, fleeing at ${flee_at}% of hull lost`;
  return `Tactics: ${stance}${fleeing}${retreat_to ? `, retreating to ${placeName(retreat_to)}` : ""}.`;
}

function shipList(fleet) {
  return html("ul", { class: "ships" },
    largestFirst(fleet).map((id) => shipRow(ships.get(id), game.editable && sizeOf(fleet) > 1)),
  );
}

const classBadge = (name) => html("abbr", { class: "class-code", title: designs.get(name).class_name }, designs.get(name).code);

function shipRow(ship, tickable) {
  const tick = { type: "checkbox", checked: selection.ticked.has(ship.id), onchange: () => selection.tick(ship.id), "data-key": ship.id };
  return html("li", {}, html(tickable ? "label" : "div", { title: designs.get(ship.design).armament },
    tickable && html("input", tick),
    classBadge(ship.design),
    html("span", {},
      ship.isNew
        ? [ship.design, " ", html("span", { class: "badge accent" }, "new")]
        : [html("bdi", {}, ship.name), " ", html("span", { class: "muted" }, `${ship.id} · ${ship.design}`)],
      condition(ship).map(([tone, text]) => html("small", { class: tone }, text)),
    ),
    !ship.isNew && html("a", { class: "record", href: `${game.story}ships/${ship.id}/`, "aria-label": `Record of ${ship.name}` }, "Record"),
  ));
}

function condition({ design, condition: { damage = {}, spent = {}, fighters = [] }, orbiting, retreated, engaged }) {
  const harm = [
    damage.hull && `${damage.hull} of ${designs.get(design).hull} hull lost`,
    damage.armour && `${damage.armour} armour lost`,
    damage.drive_hits && counted(damage.drive_hits, "drive hit"),
    damage.ftl_out && "FTL out",
    damage.knocked_out?.length && `${counted(damage.knocked_out.length, "system")} out`,
    engaged && "in battle",
    retreated && "retreated this turn",
  ];
  const used = Object.entries(spent).map(([weapon, shots]) => `${weapon.replaceAll("_", " ").replace("/er", " (extended range)")}: ${shots} spent`);
  const wing = fighters.map(({ kind, strength = game.groupSize }) => `${kind.replaceAll("_", " ")} ${strength}/${game.groupSize}`);
  return [
    ["danger", harm.filter(Boolean).join(", ")],
    ["warning", used.join(", ")],
    ["info", wing.length ? `Fighters: ${wing.join(", ")}` : ""],
    ["info", orbiting ? `Orbits the ${game.bodyNames[orbiting]}` : ""],
  ].filter(([, text]) => text);
}
