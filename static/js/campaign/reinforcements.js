// The panel of a resource-free campaign. It reads and writes START, BUILD, REINFORCE and REQUEST lines.

import { button, byId, html, option, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { amend, give, withLine } from "../desk/writing.js";
import { designRows } from "./design-list.js";
import { game, me, placeName, view } from "./game.js";
import { reveal } from "./map.js";
import { place, quoted } from "./names.js";
import { misfitWarning } from "./room.js";

const [START, BUILD, REINFORCE, REQUEST] = ["START", "BUILD", "REINFORCE", "REQUEST"].map((verb) => new RegExp(`^\\s*${verb}\\b`, "i"));
const pending = view.faction.reinforcements;
const held = view.systems.filter((system) => system.owner === me).map((system) => system.hex);
let attempts = Promise.resolve(); // one at a time, so that taking one back loses no other
const unanswered = new Set(); // picks that the forecast does not know of yet
const forecast = () => orders.answer.forecast;

export function startReinforcements() {
  orders.addEventListener("answer", draw);
  draw();
}

function draw() {
  redraw(byId("muster"), view.turn === 0 ? firstFleet() : reinforcements());
}

export const shipsInWords = (counts) => Object.entries(counts).map(([name, count]) => (count > 1 ? `${count}× ${name}` : name)).join(", ");
const tally = (names) => names.reduce((counts, name) => ({ ...counts, [name]: (counts[name] ?? 0) + 1 }), {});

/** A refused line would take the ships picked so far with it, so it is explained and taken back. */
function attempt(rewrite) {
  attempts = attempts.then(async () => {
    const [before, problems] = [orders.text, orders.answer.problems.length];
    await amend(null, rewrite);
    if (orders.answer.problems.length > problems) await orders.change(() => before.split("\n"));
  }).catch(reportError);
  return attempts;
}

function menu(label, choices, chosen, act) {
  return html("label", { class: "field" }, label, html("select", { onchange: (event) => act(event.target.value), "data-key": label },
    choices.map(([value, name]) => option(value, name, value === chosen))));
}

function firstFleet() {
  const { home, fleets } = forecast();
  const rebuild = (summary, lines) => amend(summary, (old) => lines.reduce(withLine, old.filter((line) => !BUILD.test(line))));
  const choices = game.starts.map((hex) => [hex, `${placeName(hex)} (${hex})`]);
  return [
    menu("Start at", choices, home, (hex) => give(`START AT ${place(hex)}`, (text) => START.test(text)).then(() => reveal(hex))),
    html("p", {}, button("Take the stock fleet", () => rebuild("The stock fleet is on order.", game.stockOrders.split("\n")), { class: "button primary" })),
    picker(0, fleets[0]?.new_ships ?? {}, game.firstSize, (name, by) => attempt((lines) => recounted(lines, name, by))),
  ];
}

function recounted(lines, name, by) {
  const parts = lines.map((line) => /^BUILD (?:(\d+) )?(".*)$/.exec(line) ?? []);
  const index = parts.findLastIndex(([, , rest]) => rest?.startsWith(`${quoted(name)} AT `));
  if (index < 0) return by > 0 ? withLine(lines, `BUILD 1 ${quoted(name)} AT ${place(view.faction.home)}`) : lines;
  const [, count = 1, rest] = parts[index];
  const left = Number(count) + by;
  return left > 0 ? lines.with(index, `BUILD ${left} ${rest}`) : lines.toSpliced(index, 1);
}

function reinforcements() {
  if (!pending.length) return html("p", { class: "empty" }, "The next fleet comes when the turn opens.");
  const requested = orders.text.split("\n").some((line) => REQUEST.test(line));
  const request = () => attempt((lines) => (requested ? lines.filter((line) => !REQUEST.test(line)) : withLine(lines, "REQUEST AOE")));
  const placings = forecast().placings;
  const [first, ...waiting] = pending.map((due, index) => fleet(due, index, placings));
  return [
    html("ul", { class: "remarks" }, forecast().landings.map(({ hex, fleet, ships }) =>
      html("li", { class: "notice good" }, `${shipsInWords(ships)} will join ${fleet} at ${placeName(hex)}.`)),
    forecast().unlanded.length > 0 && html("li", { class: "notice warning" }, `Left waiting: ${forecast().unlanded.map(({ ships }) => shipsInWords(tally(ships))).join("; ")}.`)),
    html("label", {}, html("input", { type: "checkbox", checked: requested, onchange: request, "data-key": "aoe" }),
      " Request an extra AOE", !view.moderated && html("span", { class: "muted" }, " (out of the fleet's points)")),
    first, waiting,
  ];
}

/** Orders place the fleets in turn, so one can be placed only when those before it are. */
function fleet(due, index, placings) {
  const placing = placings[index] ?? { hex: "", picked: {} };
  // It starts from the placing as it stands when its turn comes, since earlier clicks may be on their way.
  const write = (revise) => attempt((lines) => {
    const { hex, picked } = revise(forecast().placings[index] ?? { hex: "", picked: {} });
    const lots = Object.entries(picked).filter(([, count]) => count > 0).map(([name, count]) => `${count} ${quoted(name)}`);
    const at = lines.flatMap((line, number) => (REINFORCE.test(line) ? [number] : []));
    // An order needs a place, so one is given up only if it picks nothing and no later one needs it.
    if (!hex && !lots.length && index >= at.length - 1) return lines.filter((_, number) => number !== at[index]);
    const order = `REINFORCE AT ${place(hex || placing.hex || usual)}${lots.length ? ` WITH ${lots.join(", ")}` : ""}`;
    return index < at.length ? lines.with(at[index], order) : withLine(lines, order);
  });
  const site = (hex) => {
    const there = forecast().fleets.find((each) => each.ends === hex && !each.joins);
    return [hex, `${placeName(hex)}: ${there ? `${there.capped_points} of ${there.size} points there` : "no fleet"}`];
  };
  const usual = forecast().landings[0]?.hex ?? held[0];
  const pick = (name, by) => write(({ hex, picked }) => ({ hex, picked: { ...picked, [name]: (picked[name] ?? 0) + by } }));
  const mustBePlaced = Object.keys(placing.picked).length > 0 || index < placings.length - 1;
  const sites = [...(mustBePlaced ? [] : [["", "Where there is most room"]]), ...held.map(site)];
  return html("section", { class: "stack" },
    html("h3", {}, `${index ? "Waiting" : "This turn"}: a ${due.size} fleet`),
    html("p", {}, due.ships ? shipsInWords(tally(due.ships)) || "No ship of yours fits it." : "Pick its ships, or pick none and get a stock mix."),
    index <= placings.length && menu(index ? `Land waiting fleet ${index} at` : "Land at", sites, placing.hex, (hex) => write(({ picked }) => ({ hex, picked }))),
    !due.ships && usual && picker(index, placing.picked, due.size, pick),
  );
}

function picker(index, answered, size, send) {
  const [counts, misfits] = [{ ...answered }, forecast().unpickable[index]];
  for (const pick of unanswered) if (pick.index === index) counts[pick.name] = Math.max(0, (counts[pick.name] ?? 0) + pick.by);
  const change = async (name, by) => {
    const pick = { index, name, by };
    unanswered.add(pick);
    draw();
    await send(name, by);
    unanswered.delete(pick);
    draw();
  };
  const offered = game.designs.filter(({ name }) => game.onOffer.includes(name));
  const countOf = ({ name }) => counts[name] ?? 0;
  const spent = offered.reduce((total, { name, price }) => total + price * (counts[name] ?? 0), 0);
  return [
    html("p", { class: "purse" }, html("b", {}, spent), ` of ${size} points picked`),
    html("ul", { class: "designs" }, designRows(offered, countOf, (design) => {
      const count = countOf(design);
      const step = (sign, label, by, unable) => button(sign, () => unable || change(design.name, by), {
        "aria-label": `${label} ${design.name}`, "aria-disabled": String(unable), "data-key": label + design.name,
      });
      return html("li", { class: count ? "ordered" : "" },
        html("abbr", { class: "class-code", title: design.class_name }, design.code),
        html("div", {}, html("b", {}, design.name), " ", html("span", { class: "price" }, `${design.price} points`), html("small", {}, `${design.class_name} · thrust ${design.thrust}`)),
        html("div", { class: "stepper" }, step("−", "One fewer", -1, !count), html("output", {}, count), step("+", "Pick", 1, spent + design.price > size)),
        html("p", {}, `${design.armament}; ${design.defences}`),
        misfitWarning(misfits, design.name));
    }, draw)),
  ];
}
