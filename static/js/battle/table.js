// The table: its pieces and ground, and where the eye is.

import { byId, redraw, svg } from "../desk/dom.js";
import { Viewport } from "../viewport.js";
import { counter } from "./counters.js";
import { shiftOf, spreadCounters, thinNotes } from "./crowding.js";
import { forecastOf, game, isEnemy, liveries, onTable, placeOf } from "./game.js";
import { apart, bearing, boxAround, drawn, least, moveTo, out, pathOf, sector, tabled, through, UNIT } from "./space.js";
import { hideCrowdedLabels } from "./terrain.js";

const CLOSE_UP = 1.8;
const FURTHEST_IN = 2.4;
const EDGE_PX = 46;
const FOOT_PX = 80;
const table = byId("table");
let spreadAt = null; // the scale for which the counters were last spread

export const viewport = new Viewport(table, {
  bounds: boxAround([[0, 0]], 150),
  maxScale: 5,
  controls: byId("table-controls"),
  onChange: ({ scale }) => {
    table.classList.toggle("near", scale > 3);
    if (game.frame) drawPointers();
    if (scale !== spreadAt) makeRoom();
    spreadAt = scale;
  },
});

export const piecesOf = (view) => [...view.ships, ...view.groups].filter(onTable);
const enemiesOnTable = () => game.view.ships.filter((ship) => isEnemy(ship) && onTable(ship));

export function drawPieces(view = game.view) {
  const counters = [...view.markers, ...piecesOf(view)].map((piece) => counter(piece, placeOf(piece)));
  for (const element of counters) element.classList.toggle("picked", element.dataset.piece === game.selected);
  redraw(byId("pieces"), counters);
  spreadCounters(byId("pieces"));
}

function makeRoom() {
  spreadCounters(byId("pieces"));
  thinNotes(table);
  hideCrowdedLabels();
}

/** Where a piece's counter is drawn, which in a crowd is not where the piece stands. */
export function shownAt(piece) {
  const element = byId("pieces").querySelector(`[data-piece="${CSS.escape(piece.id)}"]`);
  const [right, down] = shiftOf(element).map((pixels) => pixels / viewport.scale / UNIT);
  const [x, y] = placeOf(piece);
  return [x + right, y - down];
}

export function drawTable() {
  const { view, frames, index } = game;
  viewport.bounds = boxAround([[0, 0], ...view.ships.map(({ at }) => at)], 120);
  redraw(byId("ground"), view.table && edge(view.table), game.stage === "deploy" && Object.entries(view.zones).map(zone), wrecks());
  const recent = frames.slice(Math.max(0, index - 3), game.playing ? index : index + 1).flatMap(({ events }) => events);
  redraw(byId("wakes"), recent.filter(({ event }) => event === "moved").map(wake));
  if (!game.playing) drawPieces();
  drawPointers();
}

function edge({ centre, side, across }) {
  if (across) {
    const edges = [0, 180].map((turn) => out(centre, bearing([0, 0], across) + turn, side / 2));
    const d = edges.map((at) => through(...[90, -90].map((turn) => out(at, bearing([0, 0], across) + turn, 1000)))).join("");
    return svg("path", { class: "table-edge", d });
  }
  return svg("rect", { class: "table-edge", ...boxAround([centre], side / 2) });
}

function zone([tag, { centre, inward, radius, all_round }]) {
  const back = bearing(inward, [0, 0]);
  const d = sector(centre, back - 90, back + 90, radius) + (all_round ? sector(centre, back + 90, back + 270, radius) : "");
  return svg("g", { class: liveries[tag].colour }, svg("path", { class: "zone", d }),
    svg("g", { transform: moveTo(centre.map((value, axis) => value - inward[axis] * radius * 0.7)) },
      svg("text", { class: "sized zone-name" }, `${tag} deploys here`)));
}

function wrecks() {
  const events = game.frames.slice(0, game.playing ? game.index : game.index + 1).flatMap((frame) => frame.events);
  return events.filter(({ event }) => event === "destroyed").map(({ ship, at }) =>
    svg("g", { transform: moveTo(at) }, svg("title", {}, `The wreck of ${ship}`),
      svg("path", { class: "sized wreck", d: "M-9-5-3-8-4-2ZM2-9 8-3 1-2ZM-7 3-1 1-3 9ZM3 3 9 5 4 8Z" })));
}

function wake({ ship, legs }) {
  const side = game.find(ship)?.side;
  return side && svg("path", { class: `wake ${liveries[side].colour}`, d: pathOf(legs) });
}

/** An arrow at the edge for the nearest enemy, when none is in sight. */
function drawPointers() {
  const { width, height } = table.viewBox.baseVal;
  const [across, down] = [width, height - FOOT_PX / viewport.scale].map((length) => length / 2 - EDGE_PX / viewport.scale);
  const middle = { x: viewport.x, y: viewport.y - FOOT_PX / 2 / viewport.scale };
  const beyond = ({ at }, more = 0) =>
    Math.max(Math.abs(drawn(at).x - middle.x) / (across + more), Math.abs(drawn(at).y - middle.y) / (down + more));
  const enemies = game.playing ? [] : enemiesOnTable();
  const eye = tabled(middle);
  const nearest = least(enemies, ({ at }) => apart(at, eye));
  if (!nearest || !(across > 0 && down > 0) || enemies.some((ship) => beyond(ship, EDGE_PX / viewport.scale) < 1)) return redraw(byId("pointers"));
  const at = eye.map((value, axis) => value + (nearest.at[axis] - value) / beyond(nearest));
  const from = game.piece && onTable(game.piece) ? game.piece.at : eye;
  redraw(byId("pointers"), svg("g", { class: liveries[nearest.side].colour, transform: moveTo(at) },
    svg("g", { class: "steady pointer" },
      svg("path", { d: "M0-30 7-19H-7Z", transform: `rotate(${bearing(eye, nearest.at)})` }),
      svg("text", { y: -1 }, nearest.side), svg("text", { y: 11 }, `${Math.round(apart(from, nearest.at))} MU`))));
}

export function showAll(more = []) {
  const { view } = game;
  const zones = game.stage === "deploy" ? Object.values(view.zones) : [];
  const points = [
    ...more,
    ...piecesOf(view).flatMap((piece) => [placeOf(piece), forecastOf(piece.id)?.end ?? piece.at]),
    ...zones.flatMap(({ centre, inward, radius }) => [centre, centre.map((value, axis) => value - inward[axis] * (radius - 6))]),
  ];
  if (!points.length) return;
  const box = boxAround(points, 5);
  frame(box, FURTHEST_IN);
}

/** At which a box fills the part of the table that the hint and the replay's controls leave clear. */
function scaleFor(box) {
  const { width, height } = table.getBoundingClientRect();
  return Math.min(width / box.width, (height - FOOT_PX) / box.height);
}

function frame(box, most) {
  const scale = Math.min(most, scaleFor(box));
  viewport.look({ x: box.x + box.width / 2, y: box.y + box.height / 2 + FOOT_PX / 2 / scale, scale });
}

/** Comes close enough to tell a ship's end points apart, or else just brings the piece into sight. */
export function showPiece(piece, moves) {
  const zone = piece.status === "undeployed" && onTable(piece) && game.view.zones[piece.side];
  if (zone) return frame(boxAround([zone.centre], zone.radius + 1), CLOSE_UP);
  if (!moves.length) return onTable(piece) && viewport.reveal(drawn(placeOf(piece)), 60 / viewport.scale);
  const points = [piece.at, ...moves.map(({ end }) => end)];
  // The nearest enemies stay in sight, as many as the close-up has room for.
  for (const { at } of enemiesOnTable().sort((a, b) => apart(a.at, piece.at) - apart(b.at, piece.at))) {
    if (scaleFor(boxAround([...points, at], 4)) >= CLOSE_UP) points.push(at);
  }
  frame(boxAround(points, 4), Math.max(viewport.scale, CLOSE_UP));
}
