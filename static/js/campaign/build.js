// The build panel. Its counters read and write BUILD lines.

import { button, byId, html, option, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { tap, tappedLines } from "../desk/taps.js";
import { amend, give, withLine } from "../desk/writing.js";
import { markAsSent } from "../typing.js";
import { designRows } from "./design-list.js";
import { game, me, placeName, systems, view } from "./game.js";
import { place, quoted } from "./names.js";
import { misfitWarning, roomInFull } from "./room.js";

const BUILD = /^BUILD (?:(\d+) )?(".*)$/;
const site = byId("build-at");
const into = byId("build-into");
const choices = new Map(); // by design: its fighters, and the body that it orbits

export function startBuild() {
  byId("stock")?.addEventListener("click", () => amend("The stock fleet is on order.", (lines) =>
    game.stockOrders.split("\n").reduce(withLine, lines.filter((line) => !/^\s*BUILD\b/i.test(line)))));
  startYards(byId("new-yard"));
  if (!site) return;
  redraw(site, game.workshops.map((hex) => option(hex, placeName(hex), hex === view.faction.home)));
  site.addEventListener("change", draw);
  into.addEventListener("input", draw);
  orders.addEventListener("answer", draw);
  draw();
}

function startYards(form) {
  if (!form) return;
  const sites = view.systems.filter((system) => system.owner === me && !system.yard);
  form.hidden = !sites.length;
  redraw(form.place, sites.map(({ hex, name }) => option(hex, name)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const order = `BUILD YARD AT ${place(form.place.value)}`;
    give(order, (text) => text === order);
    markAsSent(form);
  });
}

function draw() {
  const { spendable, treasury } = orders.answer.forecast;
  const offered = game.designs.filter((design) => design.for_sale && (view.turn > 0 || design.code !== "BASE"));
  const [lines, answered] = [tappedLines(), orders.answered.split("\n")];
  // The forecast does not know of the taps that are still on their way.
  const purse = offered.reduce((left, design) => left - priceOf(design) * (countIn(lines, design) - countIn(answered, design)), spendable);
  byId("purse").textContent = `${purse} RP`;
  const { ends, fleet, room } = slipway();
  const yielding = spendable > treasury ? " Standing orders use what you leave." : "";
  byId("build-room").textContent = `${ends === site.value ? "" : `New ships sail with ${fleet}. `}${roomInFull(ends, room)}${yielding}`;
  const countOf = (design) => countIn(lines, design);
  redraw(byId("designs"), designRows(offered, countOf, (design) => listing(design, countOf(design), purse), draw));
}

/** Where the ships will end the turn, which is where they need room. */
function slipway() {
  const [typed, here] = [into.value.trim().toLowerCase(), orders.answer.forecast.slipways.filter(({ yard }) => yard === site.value)];
  return here.find(({ fleet, usual }) => (typed ? fleet?.toLowerCase() === typed : usual)) ?? here[0];
}

const priceOf = (design) => design.loads.find((load) => load.fighters === choices.get(design.name)?.fighters)?.price ?? design.price;
const countIn = (lines, design) => lines.reduce((total, line) => total + ordered(line, design), 0);

function listing(design, count, purse) {
  if (!choices.has(design.name)) choices.set(design.name, { fighters: "", body: "" });
  const choice = choices.get(design.name);
  const price = priceOf(design);
  const step = (sign, label, by, unable) => button(sign, () => unable || recount(design, by), {
    "aria-label": `${label} ${design.name}`, "aria-disabled": String(unable), "data-key": label + design.name,
  });
  return html("li", { class: count ? "ordered" : "" },
    html("abbr", { class: "class-code", title: design.class_name }, design.code),
    html("div", {}, html("b", {}, design.name), " ", html("span", { class: "price" }, `${price} RP`), html("small", {}, `${design.class_name} · thrust ${design.thrust}`)),
    html("div", { class: "stepper" },
      step("−", "One fewer", -1, !count), html("output", {}, count), step("+", "Build", 1, price > purse)),
    html("p", {}, html("span", {}, `${design.armament}; ${design.defences}`), html("i", {}, design.notes)),
    design.rules_out.length > 0 && html("p", { class: "rules-out" }, `Building it rules out ${design.rules_out.join(" and ")}, which you have sent for approval.`),
    design.loads.length > 0 && chooser(design, "fighters", "Fighters", design.price > design.loads.at(-1).price ? "The usual load" : "None listed", design.loads.map(({ fighters }) => [fighters, fighters.replaceAll("_", " ")])),
    design.code === "BASE" && chooser(design, "body", "Orbiting", "The first body", (systems.get(site.value)?.bodies ?? []).map((body) => [body, game.bodyNames[body]])),
    misfitWarning(slipway().misfits, design.name, choice.fighters),
  );
}

function chooser(design, key, label, usual, values) {
  const choice = choices.get(design.name);
  if (!values.some(([value]) => value === choice[key])) choice[key] = "";
  const onchange = (event) => {
    choice[key] = event.target.value;
    draw();
  };
  return html("label", {}, label, html("select", { onchange, "data-key": key + design.name },
    option("", usual), values.map(([value, name]) => option(value, name, value === choice[key]))));
}

/** How many of the design the line builds at the yard. */
function ordered(line, design, yard = site.value) {
  const [, count = 1, rest = ""] = BUILD.exec(line) ?? [];
  const here = [place(yard), yard].some((name) => rest.startsWith(`${quoted(design.name)} AT ${name}`));
  return here ? Number(count) : 0;
}

function recount(design, by) {
  const { fighters, body } = choices.get(design.name);
  const [yard, fleet] = [site.value, into.value.trim()];
  const wanted = [
    `${quoted(design.name)} AT ${place(yard)}`,
    fleet && `INTO ${quoted(fleet)}`,
    fighters && `WITH ${quoted(fighters)}`,
    body && `ORBITING ${body.toUpperCase()}`,
  ].filter(Boolean).join(" ");
  tap((lines) => {
    let index = lines.findLastIndex((line) => BUILD.exec(line)?.[2] === wanted);
    if (index < 0 && by > 0) return withLine(lines, `BUILD 1 ${wanted}`);
    if (index < 0) index = lines.findLastIndex((line) => ordered(line, design, yard));
    if (index < 0) return lines;
    const [, count = 1, rest] = BUILD.exec(lines[index]);
    const left = Number(count) + by;
    return left > 0 ? lines.with(index, `BUILD ${left} ${rest}`) : lines.toSpliced(index, 1);
  });
  draw();
}
