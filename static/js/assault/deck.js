// The deck: its plan, the squads on it, and what the turn on show did.

import { byId, redraw, svg } from "../desk/dom.js";
import { Viewport } from "../viewport.js";
import { breachAt, parties, setGoals } from "./commands.js";
import { game, nameOf, roleOf, rowName } from "./game.js";

const SIDE = 20;
const MARGIN = 2.5 * SIDE;
const GROUND = { ".": "floor", "+": "floor", "^": "floor", ":": "helm-floor", "#": "wall", "@": "hull" };
export const MARCH_MS = 550;

const centre = ([x, y]) => [(x + 0.5) * SIDE, (y + 0.5) * SIDE];
const placed = (square) => `translate(${centre(square).join("px, ")}px)`;
const box = ([x, y], more = {}, inset = 0) =>
  svg("rect", { x: x * SIDE + inset, y: y * SIDE + inset, width: SIDE - 2 * inset, height: SIDE - 2 * inset, ...more });
const label = (square, text, more = {}) => svg("text", { x: centre(square)[0], y: centre(square)[1], dy: "0.38em", ...more }, text);
const line = (from, to, more) => svg("path", { d: `M${centre(from)}L${centre(to)}`, ...more });
const same = (one, other) => Boolean(one) && one[0] === other[0] && one[1] === other[1];

const viewport = new Viewport(byId("table"), { bounds: { x: 0, y: 0, width: 1, height: 1 }, controls: byId("table-controls"), onTap: tap });
let drawn; // the assault whose plan is on the board

function tap({ x, y }) {
  if (!game.commanding) return;
  const square = [Math.floor(x / SIDE), Math.floor(y / SIDE)];
  const kind = game.frame.plan.rows[square[1]]?.[square[0]] ?? " ";
  const own = game.view.squads.find(({ role, at }) => role === game.role && same(at, square));
  const heard = game.view.breaches.find(({ at }) => same(at, square));
  if (own) game.toggle(own.group);
  else if (kind === " ") game.set({ picked: [], party: null });
  else if (kind === "@" && game.role === "attacker") breachAt(square);
  else if (heard) setGoals({ aim: "breach", breach: heard.party });
  else setGoals({ aim: "square", square });
}

function drawPlan({ rows, catwalk }) {
  const squares = rows.flatMap((row, y) => [...row].map((kind, x) => ({ kind, at: [x, y] })));
  const those = (wanted) => squares.filter(({ kind }) => kind === wanted).map(({ at }) => at);
  const [across, down] = [rows[0].length, rows.length];
  const [signX, signY] = centre([(those(":").at(-1)[0] + 2) / 2, (down - 1) / 2]);
  redraw(byId("ground"),
    squares.filter(({ kind }) => kind in GROUND).map(({ kind, at }) => box(at, { class: GROUND[kind], "data-square": nameOf(at) })),
    rows.map((_, y) => label([-1, y], rowName(y), { class: "legend" })),
    [...rows[0]].map((_, x) => x % 5 === 0 && [-0.8, down - 0.2].map((y) => label([x, y], String(x), { class: "legend" }))),
    svg("text", { class: "sign", transform: `translate(${signX} ${signY}) rotate(-90)` }, "BRIDGE"));
  const ramp = ([x, y]) => svg("path", { class: "ramp", d: `M${x * SIDE + 3} ${y * SIDE + 5}h14m-14 5h14m-14 5h14` });
  redraw(byId("fittings"),
    those("+").map((at) => box(at, { class: "door", rx: 2 }, 4)), those("^").map(ramp),
    box(catwalk[0], { class: "catwalk", width: catwalk.length * SIDE - 6 }, 3));
  viewport.bounds = { x: -MARGIN / 1.5, y: -MARGIN, width: across * SIDE + MARGIN, height: down * SIDE + 2 * MARGIN };
  // On a phone the whole ship would be too small to touch, so it opens on the bow.
  viewport.fit({ ...viewport.bounds, width: Math.min(viewport.bounds.width, byId("table").clientWidth * 1.4) });
}

function breach({ party, at, open, planned }) {
  const waiting = game.groups.filter((group) => group.party === party).flatMap(({ number }) => game.squadsOf(number)).filter((squad) => !squad.at);
  const outside = [at[0], at[1] < game.frame.plan.rows.length / 2 ? -1.7 : game.frame.plan.rows.length + 0.7];
  return svg("g", { class: `breach ${open ? "open" : ""} ${planned ? "planned" : ""}` },
    box(at), label(at, String(party)), waiting.length > 0 && label(outside, `${waiting.length} outside`, { class: "outside" }));
}

function goal({ number, aim, square }) {
  const from = game.squadsOf(number).find(({ at }) => at)?.at;
  return aim === "square" && [box(square, { class: "goal" }, 1), from && line(from, square, { class: "goal" })];
}

function squad({ id, role, group, at, disrupted }) {
  const picked = game.commanding && role === game.role && game.picked.includes(group);
  const marks = Object.entries({ aloft: at[2], disrupted, picked }).filter(([, is]) => is).map(([name]) => name);
  const counter = svg("g", { class: ["squad", game.colourOf(role), ...marks].join(" "), "data-squad": id },
    svg("title", {}, `Squad ${id} at ${nameOf(at)}`), svg("circle", { r: at[2] ? 7 : 8.5 }), svg("text", { dy: "0.38em" }, String(group)));
  counter.style.transform = placed(at);
  return counter;
}

function effect(event) {
  if (event.event === "volley") {
    const shot = { class: `volley ${event.hits ? "hit" : ""} ${game.colourOf(roleOf(event.group))}` };
    const [cx, cy] = centre(event.at);
    return [event.origins.map((from) => line(from, event.at, shot)), !event.target && event.hits > 0 && svg("circle", { class: "splinters", cx, cy, r: 1.2 * SIDE })];
  }
  return event.effect === "destroyed" && svg("path", { class: `fallen ${game.colourOf(roleOf(event.squad))}`, d: `M${centre(event.at)}m-6 -6l12 12m0 -12l-12 12` });
}

export function drawDeck() {
  const { frame, view } = game;
  if (drawn !== frame.assault) drawPlan(frame.plan);
  drawn = frame.assault;
  const planned = parties().filter(({ at }) => !view.breaches.some((each) => same(each.at, at)));
  const cutting = game.commanding && game.role === "attacker";
  redraw(byId("light"), frame.in_sight.filter(([, , aloft]) => !aloft).map((at) => box(at)));
  redraw(byId("plans"),
    cutting && frame.plan.breachable.map((at) => box(at, { class: "breachable" })),
    view.breaches.map(breach), planned.map(({ number, at }) => breach({ party: number, at, planned: true })),
    game.commanding && game.groups.map(goal));
  redraw(byId("pieces"), view.squads.filter(({ at }) => at).toSorted((a, b) => a.at[2] - b.at[2]).map(squad));
  redraw(byId("effects"), frame.events.map(effect));
}

/** Walks the squads on show from where they were. An enemy's path is not known, so it goes straight. */
export function animateTurn(before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches || before.assault !== game.frame.assault) return;
  for (const counter of byId("pieces").children) {
    const { squad: id } = counter.dataset;
    const [was, now] = [before.view, game.view].map(({ squads }) => squads.find((each) => each.id === id)?.at);
    const marched = game.frame.events.filter((event) => event.event === "marched" && event.squad === id).flatMap(({ path }) => path);
    const path = marched.length ? marched : was && [was, now];
    counter.animate(path ? path.map((square) => ({ transform: placed(square) })) : { opacity: [0, 0, 1] }, MARCH_MS);
  }
  byId("effects").animate({ opacity: [0, 0, 0, 1] }, 1.3 * MARCH_MS);
}
