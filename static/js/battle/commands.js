// Turning the player's picks into order text. The server alone judges it.

import { html } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { amend, toast, withLine } from "../desk/writing.js";
import { call, SignedOut } from "../session.js";
import { forecastOf, game, isShip, ordersFor } from "./game.js";
import { apart, least, written } from "./space.js";

// A new order takes the place of a line that gave the same piece one of its kind.
const KINDS = [
  ["PLOT", "PURSUE", "FORM", "AUTO", "ORBIT", "LIFT"], ["FIRE", "CEASE"], ["ATTACK", "ESCORT", "RECALL", "FLY"],
  ["FLEE", "JUMP", "RETURN"], ["DOCK", "UNDOCK"],
];
// A piece may have several of these, which differ in the word at that place. SALVO and ASTEROID add up.
const TOLD_APART_BY = { USE: 2, STEER: 3 };
const ADDING_UP = ["SALVO", "ASTEROID"];

const wordsOf = (line) => line.trim().toUpperCase().split(/\s+/);

/** @type {(verb: string, other: string) => boolean} */
const ofOneKind = (verb, other) => verb === other || KINDS.some((kind) => kind.includes(verb) && kind.includes(other));

/** A line's words. A group's LAND or LIFT is a mission, though a ship's is for the helm. @param {string[]} words */
const withKind = ([verb, subject = "", ...rest]) => [["LAND", "LIFT"].includes(verb) && /\d[A-Z]+$/.test(subject) ? "FLY" : verb, subject, ...rest];

/** A click for all, or for a carrier's groups, must leave no narrower order, or CANCEL, that would win over it. */
function supersedes(order, line) {
  const written = wordsOf(line);
  const cancels = written[0] === "CANCEL";
  const [words, old] = [wordsOf(order), written.slice(cancels ? 1 : 0)].map(withKind);
  const [verb, subject] = words;
  if (ADDING_UP.includes(verb) || !ofOneKind(verb, old[0])) return false;
  if (subject === "ALL" || game.find(old[1])?.carrier === subject) return true;
  return !cancels && subject === old[1] && words[TOLD_APART_BY[verb]] === old[TOLD_APART_BY[verb]] && old[2] !== ",";
}

/**
 * Clicks wait their turn on a slow line, so `decide` is called only when the earlier ones are saved.
 * @param {(lines: string[]) => {add: string[], drop?: (line: string) => boolean, say?: string}} decide
 */
function write(decide) {
  const summary = html("span");
  return amend(summary, (lines) => {
    const { add, drop = (line) => add.some((order) => supersedes(order, line)), say } = decide(lines);
    summary.append(say ?? html("code", {}, add.join(" · ")));
    return add.reduce(withLine, lines.filter((line) => !drop(line)));
  });
}

export const give = (...given) => write(() => ({ add: given }));

/** @type {(id: string, verb: string) => import("./in-force.js").InForce[]} */
const inForce = (id, verb) => orders.answer.in_force.filter(({ subject, text }) => subject === id && text.startsWith(`${verb} `));

/**
 * Puts these orders in place of all that a piece has of one kind.
 * @param {string} verb
 * @param {string} id
 * @param {() => string[]} decide
 */
export function replace(verb, id, decide) {
  return write(() => {
    const add = decide();
    // With no order in their place, those from an earlier turn or for all would come back.
    const lingering = inForce(id, verb).some(({ shared }) => shared) || hasEarlier(id, verb);
    const ending = !add.length && lingering ? [`CANCEL ${verb} ${id}`] : [];
    const drop = (line) => wordsOf(line).slice(0, 2).join() === [verb, id].join() || ending.includes(line);
    return add.length ? { add, drop } : { add: ending, drop, say: `${id} has no ${verb} order now.` };
  });
}

/** @type {(id: string, verb: string) => boolean} */
const hasEarlier = (id, verb) => (game.view.own.orders ?? []).some(({ order, ships }) => order === verb.toLowerCase() && ships?.includes(id));

/** Takes a line out. Once a line for many has gone, so have the exceptions that were made to it. */
export function withdraw(line) {
  const [verb, subject] = wordsOf(line);
  return amend(["Cancelled ", html("code", {}, line)], (lines) => {
    const index = lines.findLastIndex((each) => each.trim() === line);
    const exception = (each, at) => subject === "ALL" && at > index && wordsOf(each).slice(0, 2).join() === `CANCEL,${verb}`;
    return index < 0 ? lines : lines.filter((each, at) => at !== index && !exception(each, at));
  });
}

/** @param {...import("./in-force.js").InForce} entries that have no line of their own */
export const cancel = (...entries) => write(() => {
  const left = entries.filter(({ text }) => orders.answer.in_force.some((each) => each.text === text));
  return { add: left.map((entry) => entry.cancel), say: `Cancelled ${entries.map(({ text }) => text).join(" · ")}` };
});

/**
 * Orders the first of the systems that is free. If none is, the last order for them gives way.
 * @param {string} id
 * @param {import("./specials.js").Special} special
 * @param {string[]} words
 */
export function use(id, { systems, word }, words) {
  return write(() => {
    const taken = inForce(id, "USE").filter((entry) => entry.line && systems.includes(entry.systems[0]));
    const free = systems.find((name) => !taken.some((entry) => entry.systems[0] === name));
    const name = word || (free ?? taken.at(-1).systems[0]);
    const lines = orders.answered.split("\n");
    const refused = orders.answer.problems.map(({ line }) => lines[line - 1]).filter((line) => line && supersedes(`USE ${id} ${name}`, line));
    const outdated = free ? refused : [...refused, lines[taken.at(-1).line - 1]];
    // Two launchers may have the very same line, and only one of them gives way.
    const drop = (line) => outdated.includes(line) && outdated.splice(outdated.indexOf(line), 1).length > 0;
    return { add: [["USE", id, name, ...words].filter(Boolean).join(" ")], drop };
  });
}

export const plot = (move) => give(`PLOT ${game.selected} ${move.plot}`);

/** @param {{turn?: number, pace?: number, roll?: boolean}} change */
export function nudge(change) {
  const { selected: id, choices: { moves } } = game;
  return write((lines) => {
    // While the server is out of reach, the forecast lags behind the plot that is written.
    const plotted = orders.failure ? moves.find(({ plot }) => lines.includes(`PLOT ${id} ${plot}`)) : undefined;
    const move = nudged(change, moves, plotted ?? forecastOf(id)?.flight);
    return move ? { add: [`PLOT ${id} ${move.plot}`] } : { add: [], say: `${id} can do no more that way.` };
  });
}

/** What is left out stays as the orders before have it. */
export function deploy({ id }, { at, speed }) {
  return write(() => ({ add: [`DEPLOY ${id} AT ${written(at ?? forecastOf(id).end)} SPEED ${speed ?? forecastOf(id).speed}`] }));
}

export const targetsOf = (id) => [...new Set(ordersFor(id).flatMap(({ order }) => (order.order === "fire" ? order.targets : [])))];

/** @type {(id: string, targets: string[]) => string} */
const firing = (id, targets) => `FIRE ${id} AT ${targets.join(", ") || "WILL"}`;

export const aim = (id, targets) => give(firing(id, targets));

/**
 * Adds a target to a ship's list, or takes it off. The first pick replaces the fleet's targets, or an earlier turn's.
 * @param {string} id
 * @param {string} target
 */
export function toggleTarget(id, target) {
  return write(() => {
    const aimed = targetsOf(id);
    const kept = inForce(id, "FIRE").some(({ shared, standing }) => shared || standing) ? [] : aimed;
    return { add: [firing(id, aimed.includes(target) ? aimed.filter((other) => other !== target) : [...kept, target])] };
  });
}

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
export function nudged({ turn = 0, pace = 0, roll = false }, moves = game.choices.moves, now = forecastOf(game.selected)?.flight) {
  if (!now) return undefined;
  const facing = ((now.facing + turn + 11) % 12) + 1;
  const fits = (move) => move.facing === facing && move.rolled === (now.rolled !== roll) && (!pace || Math.sign(move.speed - now.speed) === pace);
  return least(moves.filter(fits), (move) => Math.abs(move.speed - now.speed) + apart(move.end, now.end) / 10 + move.plot.length / 1e4);
}

/** FIGHT acts at once, and leaves the saved orders as they are. */
export async function fight(how) {
  if (how === "auto" && !confirm("Let the computer fight the rest? You cannot take back the turns that it plays.")) return;
  const body = new URLSearchParams({ fight: how });
  const { home } = document.getElementById("bridge").dataset;
  const sent = await call(`${home}answer/`, { method: "POST", body }).catch((error) => error);
  const cause = sent.status === 409 ? "The battle has moved on" : "The server could not be reached";
  if (!sent.ok) toast("danger", sent instanceof SignedOut ? sent.message : `${cause}, so nothing has changed.`);
}
