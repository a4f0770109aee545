// The ship as a whole: its name, race, class, structure and fighters.

import { button, byId, redraw } from "../desk/dom.js";
import { control } from "./controls.js";
import { changed, changeRace, conformAll, page, race, stores, table } from "./draft.js";

const choice = (key, label, labels) => ({ key, label, kind: "choice", options: Object.keys(labels), labels, default: "" });
const ROLES = { warship: "Warship", merchant: "Merchant", base: "Base", mothership: "Mothership" };

let snugMass;

export function offerMass(mass) {
  snugMass = mass;
  byId("fit").disabled = !mass || mass === table.mass;
}

export function drawHull() {
  const races = Object.fromEntries(Object.entries(stores.races).map(([id, { name }]) => [id, name]));
  const [least, most] = stores.masses;
  const fit = () => {
    table.mass = snugMass;
    changed(true);
  };
  redraw(byId("hull"),
    control(table, { key: "name", label: "Name", kind: "name", default: null, required: true }),
    page.anyRace && control({ race: table.race }, choice("race", "Race", races), { after: (id) => (changeRace(id), true) }),
    control(table, choice("class", "Class", { "": "By its points", ...stores.classes })),
    control(table, choice("role", "Role", ROLES)),
    control(table, { key: "mass", label: "Mass", kind: "number", least, most, default: null }),
    race().keys.map((field) => control(table, field, { after: () => field.kind === "choice" && (conformAll(), true) })),
    control(table, { key: "ftl", label: "FTL drive", kind: "flag", default: true }),
    button("Fit the mass to the parts", fit, { id: "fit", "data-key": "fit", disabled: true }));
}

/** One control for each bay. */
export function drawFighters() {
  const hangars = table.systems.filter(({ type }) => type === "hangar");
  const bays = hangars.reduce((sum, { count = 1 }) => sum + (Number(count) || 0), 0);
  const loads = Array.from({ length: Math.max(0, Math.min(bays, 100)) }, (_, bay) => table.fighters?.[bay] ?? "");
  const priced = Object.entries(race().fighters).map(([kind, points]) => [kind, `${kind.replace("_", " ")}, ${points}`]);
  const after = () => void (table.fighters = loads.filter(Boolean));
  after();
  byId("air-wing").hidden = !loads.length;
  redraw(byId("fighters"), loads.map((_, bay) =>
    control(loads, choice(bay, `Bay ${bay + 1}`, { "": "Empty", ...Object.fromEntries(priced) }), { key: "bay", after })));
}
