// Turning the player's picks into order text. The server alone judges it.

import { html } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { amend, toast, withLine } from "../desk/writing.js";
import { call, SignedOut } from "../session.js";
import { forecastOf, game, isShip, ordersFor } from "./game.js";
import { apart, least, written } from "./space.js";

// A new order takes the place of a line that gave the same piece one of its kind.
const KINDS = [
  ["PLOT", "PURSUE", "FORM", "AUTO"], ["FIRE", "CEASE"], ["ATTACK", "ESCORT", "RECALL", "FLY"],
  ["FLEE", "JUMP", "RETURN"], ["DOCK", "UNDOCK"], ["DEPLOY"], ["LAUNCH"], ["REPAIR"], ["RAM"], ["SCAN"], ["SHUTDOWN"], ["OFFER"],
  ["POWER"], ["GROW"], ["TUNE"], ["BOARD"], ["STRIKE"], ["QUARTER"], ["PRIZE"],
];

const wordsOf = (line) => line.trim().toUpperCase().split(/\s+/);

function supersedes(order, line) {
  const [[verb, subject, system], [oldVerb, oldSubject, next]] = [order, line].map(wordsOf);
  if (verb === "USE") return oldVerb === verb && subject === oldSubject && system === next;
  return subject === oldSubject && next !== "," && KINDS.some((kind) => kind.includes(verb) && kind.includes(oldVerb));
}

export function give(...given) {
  const rewrite = (lines) => given.reduce((kept, order) => withLine(kept.filter((line) => !supersedes(order, line)), order), lines);
  return amend(html("code", {}, given.join(" · ")), rewrite);
}

const lineOf = (lines, order) => lines.findLastIndex((line) => wordsOf(line).join() === wordsOf(order).join());

export const canWithdraw = (order) => lineOf(orders.text.split("\n"), order) >= 0;

export const withdraw = (order) =>
  amend(["Cancelled ", html("code", {}, order)], (lines) => lines.filter((_, at) => at !== lineOf(lines, order)));

export const plot = (move) => give(`PLOT ${game.selected} ${move.plot}`);

export function deploy(ship, at, speed = forecastOf(ship.id).speed) {
  return give(`DEPLOY ${ship.id} AT ${written(at)} SPEED ${speed}`);
}

export const targetsOf = (id) => ordersFor(id).flatMap(({ order }) => (order.order === "fire" ? order.targets : []));

export const aim = (id, targets) => give(`FIRE ${id} AT ${targets.join(", ") || "WILL"}`);

/** A group that is aboard is launched for its mission. */
export function send(group, verb, goal) {
  const launch = group.status === "aboard" && game.stage !== "fire" ? [`LAUNCH ${group.id}`] : [];
  return give(...launch, `${verb} ${group.id} ${goal}`);
}

export const attack = (piece, enemy) => (isShip(piece) ? aim(piece.id, [enemy.id]) : send(piece, "ATTACK", `TARGET ${enemy.id}`));

/** The legal move nearest a point. Of several that end there, the one most like the present plot. */
export function moveNear(point) {
  const now = forecastOf(game.selected)?.flight;
  const unlike = (move) => (move.facing !== now?.facing) + 2 * (move.rolled !== now?.rolled) + move.plot.length / 100;
  return least(game.choices.moves, (move) => apart(move.end, point) + unlike(move) / 1000);
}

/** The legal move that is one notch from the present plot, if there is one. */
export function nudged({ turn = 0, pace = 0, roll = false }) {
  const now = forecastOf(game.selected)?.flight;
  if (!now) return undefined;
  const facing = ((now.facing + turn + 11) % 12) + 1;
  const fits = (move) => move.facing === facing && move.rolled === (now.rolled !== roll) && (!pace || Math.sign(move.speed - now.speed) === pace);
  return least(game.choices.moves.filter(fits), (move) => Math.abs(move.speed - now.speed) + apart(move.end, now.end) / 10 + move.plot.length / 1e4);
}

/** FIGHT acts at once, and leaves the saved orders as they are. */
export async function fight(how) {
  if (how === "auto" && !confirm("Let the computer fight the rest? You cannot take back the turns that it plays.")) return;
  const body = new URLSearchParams({ fight: how });
  const { home } = document.getElementById("bridge").dataset;
  const sent = await call(`${home}answer/`, { method: "POST", body }).catch((error) => error);
  if (!sent.ok) toast("danger", sent instanceof SignedOut ? sent.message : "The server could not be reached, so nothing has changed.");
}
