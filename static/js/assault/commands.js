// Turning the player's picks into order text. The server alone judges it.

import { html } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { ask } from "../desk/server.js";
import { amend, toast, withLine } from "../desk/writing.js";
import { game, isOpen, nameOf } from "./game.js";

const FULL_PACE = 4;

/** What an order settles: one group's goal, one party's breach, or who is consulted. */
function topic(line) {
  const [verb, subject, next = ""] = line.trim().toUpperCase().split(/\s+/);
  return verb === "CONSULT" ? verb : `${verb} ${subject}${next.startsWith(",") ? next : ""}`;
}

/** A pick that the server would refuse is explained, and not written. */
async function give(given) {
  const trial = await ask("orders/check/", "POST", { step: orders.round, text: given.join("\n") }).catch(() => null);
  if (trial?.problems.length) return toast("danger", html("span", {}, trial.problems[0].message));
  const topics = given.map(topic);
  return amend(html("code", {}, given[0], given.length > 1 && " …"), (lines) =>
    given.reduce(withLine, lines.filter((line) => !topics.includes(topic(line)))));
}

export function goalWords({ aim, square, breach, pace, catwalk, walls }) {
  const goal = aim === "square" ? nameOf(square) : aim.toUpperCase();
  const words = [goal, aim === "breach" && breach, pace !== FULL_PACE && `PACE ${pace}`, catwalk && "CATWALK", walls && "WALLS"];
  return words.filter(Boolean).join(" ");
}

/** Changes that much of each picked group's goal, and keeps the rest. */
export const setGoals = (change) => give(game.addressed.map((group) => `GOAL ${group.number} ${goalWords({ ...group, ...change })}`));

export const consult = (whom) => give([`CONSULT ${whom}`]);

function breachLine({ number, at, charge, explosives }, groups = []) {
  const manned = groups.length ? ` WITH ${groups.join(", ")}` : "";
  return `BREACH ${number} AT ${nameOf(at)}${manned}${charge === undefined ? "" : ` EXPLOSIVES ${Math.min(charge, explosives)}`}`;
}

/** On the first turn, only those that the player has placed. */
export function parties() {
  const placed = game.view.turn > 0 || !game.commanding || orders.answer.in_force.some(({ order }) => order.order === "cut_in");
  return placed ? game.command.parties : [];
}

const membersOf = (party, groups) => groups.filter((group) => group.party === party.number).map(({ number }) => number);

export const changeParty = (party, change) =>
  give([breachLine({ ...party, ...change }, game.view.turn ? [] : membersOf(party, game.groups))]);

/** Moves the party in hand, or else forms another while it may, and shares the groups out anew. */
export function breachAt(at) {
  const placed = parties();
  const free = [1, 2, 3].slice(0, game.groups.length).find((number) => !placed.some((party) => party.number === number));
  const cutting = placed.filter((party) => !isOpen(party));
  const inHand = cutting.find(({ number }) => number === game.party);
  game.set({ party: null });
  if (inHand) return changeParty(inHand, { at });
  if (game.view.turn === 0 && free) return give([...placed, { number: free, at }].map((party) => breachLine(party)));
  return toast("info", html("span", {}, cutting.length ? "To move a breach, pick its party first." : "Every party is through the hull."));
}

/** A party that is left with no group is given up. */
export async function joinParty(number) {
  const groups = game.groups.map((group) => (game.addressed.includes(group) ? { ...group, party: number } : group));
  const lines = parties().filter((party) => membersOf(party, groups).length).map((party) => breachLine(party, membersOf(party, groups)));
  await amend(html("code", {}, lines.join(" · ")), (before) => lines.reduce(withLine, before.filter((line) => !topic(line).startsWith("BREACH"))));
}
