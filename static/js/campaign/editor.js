// The orders as text, with what the server makes of them.

import { button, byId, html, redraw } from "./dom.js";
import { ask, game, placeName, view } from "./game.js";
import { orders } from "./orders.js";
import { course, fleets } from "./selection.js";
import { lasting } from "./shelf.js";
import { amend, withLine } from "./writing.js";

const field = byId("order-text");

export function startEditor() {
  field.addEventListener("input", () => orders.type(field.value));
  byId("save")?.addEventListener("click", () => orders.save());
  byId("versions")?.addEventListener("toggle", (event) => event.target.open && listVersions());
  orders.addEventListener("text", drawText);
  orders.addEventListener("answer", drawAnswer);
  drawAnswer();
  offerRescued();
}

function drawText() {
  if (field.value !== orders.text) field.value = orders.text;
  const lines = orders.text.split("\n");
  const bad = new Set(orders.answer.problems.map((problem) => problem.line));
  redraw(byId("ruled"), lines.map((line, n) => html("div", { class: bad.has(n + 1) && "bad" }, line || " ")));
}

function drawAnswer() {
  const { problems, warnings, forecast } = orders.answer;
  drawText();
  redraw(byId("problems"),
    orders.failure && html("li", { class: "notice danger" }, `Not saved. ${orders.failure}`, orders.kept && " Your text is kept in this browser."),
    problems.map(({ line, message }) => html("li", { class: "notice danger" },
      button(`Line ${line}`, () => selectLine(line), { class: "hex-link" }), " ", message)));
  redraw(byId("warnings"), game.editable && warnings.map((warning) => html("li", { class: "notice warning" }, warning)));
  redraw(byId("forecast"), view.phase !== "ended" && [html("h3", {}, "Forecast"), html("ul", {}, forecastLines(forecast))]);
  if (game.editable) byId("treasury").textContent = forecast.treasury;
  const remarks = game.editable ? problems.length || warnings.length : 0;
  const count = { hidden: !remarks, textContent: remarks, className: `count ${problems.length ? "danger" : "warning"}` };
  Object.assign(byId("order-count"), count, { title: problems.length ? "Problems" : "Warnings" });
}

function forecastLines({ spent, treasury, salvage, new_yards }) {
  const line = (text, hex) => html("li", {}, html("span", { class: "wrap" }, text), hex && html("button", { class: "hex-link", "data-hex": hex }, hex));
  return [
    line(`You spend ${spent} RP and keep ${treasury}.${salvage ? ` Scrapping brings ${salvage} RP next turn.` : ""}`),
    new_yards.map((hex) => line(`A new yard at ${placeName(hex)}.`, hex)),
    fleets().filter((fleet) => fleet.route.length).map((fleet) => line([html("bdi", {}, fleet.name), `: ${course(fleet)}`], fleet.ends)),
  ];
}

function selectLine(number) {
  const lines = field.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  field.focus();
  field.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
}

async function listVersions() {
  const list = byId("versions").querySelector("ul");
  try {
    const versions = await ask(`turns/${view.turn}/orders/`);
    redraw(list, versions.length ? versions.map(version) : html("li", { class: "muted" }, "Nothing is saved yet."));
  } catch (error) {
    redraw(list, html("li", { class: "notice danger" }, error.message));
  }
}

function version({ text, saved_at }) {
  const when = new Date(saved_at).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  const restore = () => amend(`Restored the orders of ${when}.`, () => text.split(/\r?\n/)).then(listVersions);
  return html("li", {}, html("div", { class: "row spread" }, when, button("Restore", restore)), html("pre", {}, text || "(no orders)"));
}

/** Text that never reached the server, from a turn that has run or a set that changed elsewhere. */
function offerRescued() {
  const drafts = lasting.get("rescued") ?? [];
  const drop = (draft) => {
    lasting.set("rescued", (lasting.get("rescued") ?? []).filter(({ text }) => text !== draft.text));
    offerRescued();
  };
  const add = (draft) => amend("Added to your orders.", (lines) => draft.text.split("\n").reduce(withLine, lines)).then(() => drop(draft));
  redraw(byId("rescued"), drafts.map((draft) => html("div", { class: "notice warning stack" },
    html("p", {}, `You typed this for turn ${draft.turn}, and it was never saved.`),
    html("pre", {}, draft.text),
    html("div", { class: "actions" }, game.editable && button("Add to my orders", () => add(draft)), button("Discard", () => drop(draft))))));
}
