// The controls for the piece in hand. Each writes an order.

import { html, option } from "../desk/dom.js";
import { aim, deploy, give, nudge, nudged, send, targetsOf, toggleTarget } from "./commands.js";
import { act, enemyShips, menu, named, pointAt, row, section } from "./controls.js";
import { pointDefence } from "./defence.js";
import { ceasefireLabel } from "./field.js";
import { forecastOf, game, isContact, isEnemy, isShip, me, onTable, ordersFor, ownShips } from "./game.js";
import { fleetInForce } from "./in-force.js";
import { powerSplit } from "./power.js";
import { written } from "./space.js";
import { specials } from "./specials.js";

export function shipControls(ship, display) {
  const active = ship.status === "active";
  const moving = active && game.stage === "orders";
  return [
    ship.status === "undeployed" && deployment(ship, display),
    moving && helm(ship),
    moving && ship.design.power > 0 && powerSplit(ship),
    active && gunnery(ship),
    moving && salvos(ship),
    hangar(display),
    active && specials(ship.id),
    suggestions(),
    pointDefence(display),
  ];
}

export function otherOrders(ship, display) {
  const { id, status } = ship;
  const { options } = game.view;
  const hurt = display.systems.filter(({ state }) => ["out", "damaged"].includes(state));
  const moving = game.stage === "orders";
  const fleeing = ordersFor(id).some(({ order }) => ["flee", "jump"].includes(order.order));
  return section("More orders", row(
    ["Flee", "Jump"].map((verb) => act(verb, () => give(`${verb.toUpperCase()} ${id}`))),
    moving && (fleeing || status !== "active") && act(status === "active" ? "Stop fleeing" : "Return", () => give(`RETURN ${id}`)),
    menu("Repair first", hurt, ({ name }) => give(`REPAIR ${id} ${name}`), ({ name, label }) => `${label} (${name})`),
    status === "active" && [
      !ship.design.power && menu("Board", enemyShips(), (enemy) => give(`BOARD ${id} TARGET ${enemy.id}`)),
      menu("Strike", ["Surrender this ship"], () => give(`STRIKE ${id}`), String),
    ],
    moving && [
      options.sensors && act("Scan", () => give(`SCAN ${id}`)),
      options.ramming && menu("Ram", enemyShips(), (enemy) => give(`RAM ${id} TARGET ${enemy.id}`)),
      ship.host || ship.partner ? act("Undock", () => give(`UNDOCK ${id}`)) : menu("Dock with", others(ship), (host) => give(`DOCK ${id} WITH ${host.id}`)),
    ]));
}

const others = (ship) => ownShips().filter(({ id }) => id !== ship.id);

function deployment(ship, { thrust }) {
  const { speed } = forecastOf(ship.id);
  const speeds = Array.from({ length: thrust + 1 }, (_, n) =>
    act(String(n), () => deploy(ship, { speed: n }), { "aria-pressed": String(n === speed), "aria-label": `Speed ${n}` }));
  return section("Starting speed", row(speeds));
}

function helm(ship) {
  const { moves } = game.choices;
  const { flight, computer_steers } = forecastOf(ship.id) ?? {};
  const notch = (label, change, title) => act(label, () => moves.length && nudge(change), { "aria-disabled": String(!nudged(change)), title });
  const chosen = ({ target }) => give(`PLOT ${ship.id} ${target.value}`);
  return section(["Helm", flight && html("small", {}, computer_steers ? "the computer steers" : `ends facing ${flight.facing}, speed ${flight.speed}`)],
    html("div", { class: "wheel" },
      notch("↶ Port", { turn: -1 }, "Key: A"), notch("Slower", { pace: -1 }, "Key: S"),
      notch("Faster", { pace: 1 }, "Key: W"), notch("Stbd ↷", { turn: 1 }, "Starboard. Key: D")),
    row(
      html("select", { "aria-label": "Plot", "data-key": "plot", onchange: chosen },
        (computer_steers || !moves.some((move) => move.plot === flight?.plot)) && html("option", { disabled: true, selected: true }, "Plot"),
        moves.map((move) => option(move.plot, move.plot, !computer_steers && move.plot === flight?.plot))),
      game.view.options.rolling && notch("Roll", { roll: true }),
      act("Auto", () => give(`AUTO ${ship.id} ASK ME`), { title: "The computer fights this ship until you plot for it. You are still asked every turn" }),
      menu("Pursue", enemyShips(), (enemy) => give(`PURSUE ${ship.id} TARGET ${enemy.id}`)),
      menu("Form on", others(ship), (leader) => give(`FORM ${ship.id} ON ${leader.id}`))));
}

function gunnery(ship) {
  const aimed = targetsOf(ship.id);
  const { targets } = game.choices;
  const best = Math.max(...targets.map(({ expected }) => expected), 0.1);
  const target = ({ target: id, distance, arc, screen, expected, shots }) => html("button", {
    class: "target", "data-key": `target ${id}`, "aria-pressed": String(aimed.includes(id)),
    title: shots.map((shot) => `${shot.system}: ${shot.expected.toFixed(1)}`).join("\n") || "No weapon bears",
    onclick: () => toggleTarget(ship.id, id),
  },
  html("span", { class: "rank" }, aimed.indexOf(id) + 1 || ""),
  html("span", { class: "wrap" }, html("bdi", {}, named(game.find(id))), html("small", {}, `${distance.toFixed(1)} MU · arc ${arc}${screen ? ` · screen ${screen}` : ""}`)),
  html("span", { class: "hull-left" }, html("progress", { max: best, value: expected, "aria-hidden": "true" }), expected.toFixed(1)));
  return section(["Targets", html("small", {}, game.stage === "fire" ? "expected damage" : "expected damage, if they hold course")],
    html("div", { class: "targets" }, targets.map(target)),
    enemyShips().length > 0 && enemyShips().every(isContact) && html("p", { class: "help" }, "A contact cannot be a target until it is revealed."),
    row(act("Fire at will", () => aim(ship.id, [])), act("Cease fire", () => give(`CEASE ${ship.id}`))));
}

function salvos(ship) {
  const mounts = game.choices.salvos;
  const left = mounts.length - ordersFor(ship.id).filter(({ order }) => order.order.startsWith("salvo")).length;
  const sectors = { arcs: [...new Set(mounts.flatMap(({ arcs }) => arcs))], reach: Math.max(...mounts.map(({ reach }) => reach)) };
  const use = (point, piece) => give(`SALVO ${ship.id} AT ${isShip(piece) && isEnemy(piece) ? piece.id : written(point)}`);
  return mounts.length > 0 && section(["Salvos", html("small", {}, `${left} of ${mounts.length} ready`)], left > 0 && row(
    pointAt("Place a salvo", { hint: "Pick where the enemy will end its move, within the marked arcs.", sectors, use }),
    menu("Lead a ship", enemyShips(), (enemy) => give(`SALVO ${ship.id} AT ${enemy.id}`))));
}

function hangar({ id, groups }) {
  const left = groups.filter(({ strength }) => strength);
  const wing = { id, status: left.some(({ status = "aboard" }) => status === "aboard") ? "aboard" : "flying" };
  return left.length > 0 && section(["Fighters", html("small", {}, "all groups, or pick one")], missions(wing),
    row(left.map((group) => act(`${group.id} ×${group.strength}`, () => game.select(group.id), { class: "button small quiet" }))));
}

export function missions(group) {
  const enemies = [...enemyShips(), ...game.view.groups.filter((each) => isEnemy(each) && onTable(each))];
  return row(
    group.status === "aboard" && game.stage !== "fire" && act("Launch", () => give(`LAUNCH ${group.id}`)),
    menu("Attack", enemies, (enemy) => send(group, "ATTACK", `TARGET ${enemy.id}`)),
    menu("Escort", ownShips(), (ship) => send(group, "ESCORT", `TARGET ${ship.id}`)),
    pointAt("Fly to a point", { hint: "Pick where the fighters should fly.", use: (point) => send(group, "FLY", `TO ${written(point)}`) }),
    act("Recall", () => give(`RECALL ${group.id}`)));
}

/** Whole orders that the server thinks suit the moment. */
function suggestions() {
  // A bare USE is for mail: here the special system's own control gives it.
  const prompts = game.choices.prompts.filter(({ order }) => !/^USE \S+ \S+$/.test(order));
  const entry = ({ order, help }) => act(help[0].toUpperCase() + help.slice(1), () => give(order), { title: order, "data-key": order });
  return prompts.length > 0 && section("Suggested orders", row(prompts.map(entry)));
}

const FLIGHTS = { "The computer steers away and jumps": ["FLEE ALL", "AUTO ALL ASK ME"], "Only charge the drives": ["FLEE ALL"] };

export function fleetControls(handOver) {
  const offers = Object.keys(game.view.offers).filter((tag) => tag !== me);
  return section("The whole fleet",
    offers.length > 0 && html("p", { class: "notice info" }, `${offers.join(" and ")} offered a ceasefire.`),
    fleetInForce(),
    row(
      game.stage !== "fire" && act("Auto until contact", () => give("AUTO ALL UNTIL CONTACT"), { title: "The computer flies the approach, then hands back" }),
      game.stage === "deploy" && game.view.terrain.some(({ kind }) => kind === "belt") &&
        pointAt("Place an asteroid…", { hint: "Pick where an asteroid starts.", use: (point) => give(`ASTEROID AT ${written(point)}`) }),
      menu("All fire at", enemyShips(), (enemy) => aim("ALL", [enemy.id])),
      game.stage === "orders" && act(ceasefireLabel(offers.length > 0), () => give("OFFER CEASEFIRE")),
      menu("Quarter", ["Give", "Refuse"], (answer) => give(`QUARTER ALL ${answer.toUpperCase()}`), String),
      menu("All flee", Object.keys(FLIGHTS), (how) => give(...FLIGHTS[how]), String),
      menu("Hand over", ["Let the computer fight the rest"], handOver, String)));
}
