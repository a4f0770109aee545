// What is drawn over the table while orders are given: arcs, end points, courses and targets.

import { byId, redraw, svg } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { outline } from "./counters.js";
import { fighterMoves, forecastOf, game, homing, isShip, liveries, onTable, placeOf } from "./game.js";
import { bearing, BEARINGS, moveTo, out, pathOf, sector, through, UNIT, xy } from "./space.js";

export function drawPlans() {
  const { piece, tool, playing } = game;
  // Arcs would hide the zone that a ship must deploy in.
  const picked = !playing && piece && onTable(piece) && (piece.status !== "undeployed" || game.weapon);
  redraw(byId("reach"), picked && (tool?.sectors ? launchArcs(piece, tool.sectors) : isShip(piece) ? arcs(piece) : flightRange(piece)));
  redraw(byId("plans"), game.current && [
    orders.answer.forecast.filter(({ flight }) => flight).map(course),
    orders.answer.in_force.map(intent),
    orders.answer.in_force.map(footprint),
  ]);
  redraw(byId("notes"), game.current && [
    !tool && endPoints(),
    game.choices.targets.filter(({ expected }) => expected || tool?.sectors).map(expectation),
  ]);
  showGhost();
}

const futureOf = (piece) => forecastOf(piece.id)?.end ?? placeOf(piece);

const label = (at, text, tone, y = 0) =>
  svg("g", { transform: moveTo(at) }, svg("text", { class: `steady note ${tone}`, y }, text));

function slice(at, facing, arc, reach) {
  const middle = facing * 30 + BEARINGS[arc];
  return sector(at, middle - 30, middle + 30, reach);
}

/** Arcs lie where the ship will be when it fires. The more mounts reach a band, the brighter it is. */
function arcs(ship) {
  const [at, { facing }] = [futureOf(ship), forecastOf(ship.id) ?? ship];
  const mounts = (game.display(ship.id)?.systems ?? []).filter((system) =>
    (game.weapon ? system.name === game.weapon : system.direct_fire && system.state === "working"));
  const cover = new Map();
  for (const mount of mounts) {
    for (const d of mount.arcs.flatMap((arc) => mount.bands.map(({ reach }) => slice(at, facing, arc, reach)))) cover.set(d, (cover.get(d) ?? 0) + 1);
  }
  const ranges = new Map(mounts.flatMap(({ arcs, bands }) => (arcs.length ? bands.map((band) => [band.reach, [arcs[0], band]]) : [])));
  return svg("g", { class: liveries[ship.side].colour },
    [...cover].map(([d, count]) => svg("path", { class: "arc", d, "fill-opacity": 0.025 + (0.05 * count) / mounts.length })),
    [...ranges.values()].map(([arc, { reach, effect }]) =>
      label(out(at, facing * 30 + BEARINGS[arc] + 22, reach), game.weapon ? `${reach}: ${effect}` : reach, "range")));
}

const launchArcs = (ship, { arcs, reach }) =>
  arcs.map((arc) => svg("path", { class: "launch-arc", d: slice(ship.at, ship.facing, arc, reach) }));

const flightRange = ({ at, kind }) =>
  svg("circle", { class: "launch-arc", transform: moveTo(at), r: fighterMoves[kind] * UNIT });

function ghost(ship, { end, facing, legs }, tone) {
  return svg("g", { class: `course ${tone}` },
    svg("path", { class: "track", d: pathOf(legs) }),
    svg("g", { transform: `${moveTo(end)} rotate(${facing * 30})` }, svg("path", { class: "sized", d: outline(ship) })));
}

function course({ ship, flight, computer_steers, drawn_to }) {
  return !computer_steers && [
    ghost(game.find(ship), flight, ship === game.selected ? "picked" : ""),
    drawn_to && [
      svg("path", { class: "drift", d: through(flight.end, drawn_to) }),
      svg("g", { transform: moveTo(drawn_to) }, svg("title", {}, `Gravity leaves ${ship} here`), svg("circle", { class: "sized drift", r: 4 })),
    ],
  ];
}

const perilOf = ({ plot }) => game.choices.perils?.[plot];

/** The move under the pointer, or none. */
export function showGhost(move) {
  redraw(byId("hover"), move && [
    ghost(game.piece, move, perilOf(move) ? "perilous" : "trial"),
    label(move.end, `${move.plot} · speed ${move.speed}`, "plot", -30),
    perilOf(move) && label(move.end, `It would ${perilOf(move)}`, "expected", -48),
  ]);
}

function endPoints() {
  const ends = new Map(game.choices.moves.toReversed().map((move) => [xy(move.end), move]));
  return [...ends.values()].map(({ end, plot }) =>
    svg("g", { transform: moveTo(end) }, svg("circle", { class: `sized end-point ${perilOf({ plot }) ? "perilous" : ""}`, r: 2.6, "data-plot": plot })));
}

function expectation({ target, aim, expected }) {
  return [
    svg("path", { class: "drift", d: through(game.find(target).at, aim) }),
    svg("g", { transform: moveTo(aim) }, svg("circle", { class: "sized drift", r: 5 })),
    expected > 0 && label(aim, `≈${expected.toFixed(1)}`, "expected", -30),
  ];
}

function intent({ subject, order }) {
  const piece = game.find(subject);
  const quarry = game.find(order.targets?.[0] ?? order.target ?? order.leader ?? order.host);
  const salvo = order.order.startsWith("salvo");
  const led = salvo && game.choices.targets.find(({ target }) => target === order.target)?.aim;
  const goal = order.point ?? (led || (quarry && onTable(quarry) && quarry.at));
  if (!piece || !goal || order.order === "deploy") return null;
  const carrier = game.find(piece.carrier);
  const from = order.order === "fire" ? futureOf(piece) : placeOf(onTable(piece) ? piece : carrier ?? piece);
  return svg("g", { class: `intent ${order.order} ${subject === game.selected ? "picked" : ""}` },
    svg("path", { class: "track", d: through(from, goal) }),
    salvo && svg("circle", { class: "track", transform: moveTo(goal), r: homing[game.view.options.movement] * UNIT }),
    svg("g", { transform: moveTo(goal) }, svg("g", { class: "sized" },
      svg("path", { class: "bracket", "data-on": goal === quarry?.at ? quarry.id : "", d: "M-20-11V-20H-11M11-20H20V-11M20 11V20H11M-11 20H-20V11" }))));
}

/** Where an order will take effect. Each mark is a line with round ends, as wide as it reaches. */
function footprint({ subject, text, marks }) {
  const mark = ({ start, end, radius }) => {
    const [left, right] = [-90, 90].map((side) => bearing(start, end) + side);
    const cap = (to) => `A${radius * UNIT} ${radius * UNIT} 0 0 1 ${xy(to)}`;
    const d = `${through(out(start, left, radius), out(end, left, radius))}${cap(out(end, right, radius))}L${xy(out(start, right, radius))}${cap(out(start, left, radius))}Z`;
    return svg("path", { d });
  };
  return marks.length > 0 && svg("g", { class: `footprint ${subject === game.selected ? "picked" : ""}`, "data-order": text }, marks.map(mark));
}
