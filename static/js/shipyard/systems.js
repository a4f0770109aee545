// The ship's systems, and the stores from which more are added.

import { button, byId, html, redraw } from "../desk/dom.js";
import { control, words } from "./controls.js";
import { dial } from "./dial.js";
import { aim, arcsOf, changed, conform, middleOf, partOf, parts, spansOf, table } from "./draft.js";

const COUNT = { key: "count", label: "Count", kind: "number", least: 1, most: 1000, default: 1 };
const SHELVES = ["Weapons", "Defences", "Other systems", "Optional rules"];
const USUAL_SPAN = 3;

export function drawSystems() {
  redraw(byId("systems"), table.systems.map(entryRow));
  const shelves = SHELVES.map((shelf) => [shelf, parts().filter((part) => part.shelf === shelf)]);
  redraw(byId("stores"), shelves.filter(([, held]) => held.length).map(([shelf, held]) =>
    html("div", { role: "group", "aria-label": shelf }, html("h3", {}, shelf), held.map(adder))));
}

function adder({ type, name, usual }) {
  const add = () => {
    const plain = table.systems.find((entry) => entry.type === type && !entry.arcs && !partOf(entry).fields.length);
    if (plain) plain.count = (Number(plain.count) || 1) + 1;
    else table.systems.push(conform({ type, ...usual }, USUAL_SPAN));
    changed(true);
  };
  return button(`+ ${words(name)}`, add, { "data-key": `add-${type}`, "aria-label": `Add ${name}` });
}

function entryRow(entry, index) {
  const { name, fields } = partOf(entry);
  const key = `${index}-`;
  const remove = () => {
    table.systems.splice(index, 1);
    changed(true);
  };
  return html("li", { "data-type": entry.type },
    html("h3", {}, html("span", { class: "muted" }, index + 1), " ", words(name)),
    html("div", { class: "controls" },
      fields.map((field) => (field.key === "class" ? classPicker(entry, field, key) : control(entry, field, { key }))),
      spanPicker(entry, key),
      control(entry, COUNT, { key })),
    entry.arcs && dial(entry, key, name),
    button("×", remove, { class: "button quiet small remove", "aria-label": `Remove the ${name}` }));
}

function classPicker(entry, field, key) {
  const after = (value) => {
    const forced = spansOf({ ...entry, class: was }).length === 1;
    entry.class = Number(value);
    if (forced) entry.arcs = [];
    conform(entry, USUAL_SPAN);
    return true;
  };
  const was = entry.class;
  const options = Object.keys(partOf(entry).spans);
  return control({ class: String(was) }, { ...field, kind: "choice", options }, { key, after });
}

function spanPicker(entry, key) {
  const options = spansOf(entry)?.map(String) ?? [];
  const after = (span) => {
    aim(entry, middleOf(entry), Number(span));
    return true;
  };
  const field = { key: "span", label: "Arcs", kind: "choice", options };
  return options.length > 1 && control({ span: String(arcsOf(entry).length) }, field, { key, after });
}
