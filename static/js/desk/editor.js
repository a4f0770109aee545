// The orders as text, with the server's problems and warnings.

import { drawAccount, offerReadings } from "./account.js";
import { button, byId, html, redraw } from "./dom.js";
import { withRules } from "./manual.js";
import { orders } from "./orders.js";
import { drawRival } from "./rival.js";
import { lasting } from "./shelf.js";
import { offerSuggestions } from "./suggest.js";
import { offerUpload } from "./upload.js";
import { amend, withLine } from "./writing.js";

const field = byId("order-text");

export function startEditor() {
  field.addEventListener("input", () => orders.type(field.value));
  field.addEventListener("change", () => orders.settle());
  byId("save")?.addEventListener("click", () => orders.save());
  orders.addEventListener("text", drawText);
  orders.addEventListener("answer", drawAnswer);
  offerUpload();
  offerSuggestions();
  drawAnswer();
  offerRescued();
}

function drawAnswer() {
  const { problems, warnings, notes = [], details = [], suggestion } = orders.answer;
  drawText();
  drawRival();
  for (const row of document.querySelectorAll(".editor ~ .actions")) row.hidden = !orders.editable;
  redraw(byId("problems"),
    orders.failure && html("li", { class: "notice danger" }, `Not saved. ${orders.failure.replace(/\w$/, "$&.")}`, orders.kept && " Your text is kept in this browser."),
    problems.map(({ line, message, command, readings = [] }) => html("li", { class: "notice danger" },
      command ? html("code", {}, command) : button(`Line ${orders.typedLine(line) || line}`, () => selectLine(orders.typedLine(line) || line), { class: "hex-link" }),
      " ", withRules(message, command ?? orders.answered.split("\n")[line - 1] ?? ""),
      orders.editable && !command && offerReadings(line, readings))));
  drawAccount();
  redraw(byId("warnings"),
    notes.map((note) => html("li", { class: "notice info" }, note)),
    details.map(({ title, lines }) => html("li", { class: "notice info wrap" }, html("b", {}, title), lines.map(({ text }) => html("div", {}, text)))),
    suggestion && html("li", { class: "notice info" }, "The admiral would add:", html("pre", {}, suggestion.added.join("\n") || "nothing")),
    orders.editable && warnings.map((warning) => html("li", { class: "notice warning" }, withRules(warning))));
  const remarks = orders.editable ? problems.length || warnings.length : 0;
  const count = { hidden: !remarks, textContent: remarks, className: `count ${problems.length ? "danger" : "warning"}` };
  Object.assign(byId("order-count"), count, { title: problems.length ? "Problems" : "Warnings" });
}

function drawText() {
  if (field.value !== orders.text) field.value = orders.text;
  const lines = orders.text.split("\n");
  const bad = new Set(orders.answer.problems.filter(({ command }) => !command).map(({ line }) => orders.typedLine(line)));
  redraw(byId("ruled"), lines.map((line, n) => html("div", { class: bad.has(n + 1) && "bad" }, line || " ")));
}

function selectLine(number) {
  const lines = field.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((length, line) => length + line.length + 1, 0);
  field.focus();
  field.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
}

/** Text that never reached the server, from a turn that has run or a set that changed elsewhere. */
export function offerRescued() {
  const drafts = lasting.get("rescued") ?? [];
  const drop = (draft) => {
    lasting.set("rescued", (lasting.get("rescued") ?? []).filter(({ text }) => text !== draft.text));
    offerRescued();
  };
  const add = (draft) => amend("Added to your orders.", (lines) => draft.text.split("\n").reduce(withLine, lines)).then(() => drop(draft));
  redraw(byId("rescued"), drafts.map((draft) => html("div", { class: "notice warning stack" },
    html("p", {}, `You typed this for turn ${draft.turn}, and your last changes to it were never saved.`),
    html("pre", {}, draft.text),
    html("div", { class: "actions" }, orders.editable && button("Add to my orders", () => add(draft)), button("Discard", () => drop(draft))))));
}
