// The design in hand, in the shape of a design file, and the server's lists of what may go in it.

import { hideBanner, showBanner } from "../banners.js";
import { button, byId } from "../desk/dom.js";
import { recall, remember } from "../tab-memory.js";

export const page = JSON.parse(byId("designer-data").textContent);
export const { stores, table } = page;

export const race = () => stores.races[table.race];
export const parts = () => race().editions[table.splaarg_rules] ?? race().parts;
export const partOf = (entry) => parts().find(({ type }) => type === entry.type);

/** How many arcs the entry's mount may cover, or nothing if it has none. */
export const spansOf = (entry) => partOf(entry).spans?.[entry.class ?? 0];
export const arcsOf = (entry) => (entry.arcs === "all" ? stores.arcs : entry.arcs ?? []);

/** `reshaped` says that the controls must be drawn again, and not just the design priced. */
export function changed(reshaped = false) {
  document.dispatchEvent(new CustomEvent("draft", { detail: { reshaped } }));
}

let saved;
const isUnsaved = () => JSON.stringify(table) !== saved;

export function markSaved() {
  saved = JSON.stringify(table);
}

/** From now on an unsaved draft outlasts the page, as when a reload leads to signing in again. */
export function keepDraft() {
  const topic = `draft:${location.pathname}${location.search}`;
  markSaved();
  addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
  // The address for saving names the version that the draft was drawn from.
  addEventListener("pagehide", () => remember(topic, isUnsaved() ? { table, url: page.save.url } : null));
  const earlier = recall(topic);
  if (!earlier) return;
  for (const key of Object.keys(table)) delete table[key];
  Object.assign(table, earlier.table);
  page.save.url = earlier.url;
  changed(true);
  const discard = () => {
    markSaved();
    location.reload();
  };
  showBanner("draft", "This is your unsaved draft. ", button("Keep it", () => hideBanner("draft")), " ", button("Discard it", discard));
}

export function middleOf(entry) {
  const arcs = arcsOf(entry);
  return arcs.length && arcs.length < stores.arcs.length ? arcs[(arcs.length - 1) >> 1] : stores.arcs[0];
}

export function aim(entry, middle, span) {
  const { arcs } = stores;
  const first = arcs.indexOf(middle) - ((span - 1) >> 1) + arcs.length;
  entry.arcs = Array.from({ length: span }, (_, step) => arcs[(first + step) % arcs.length]);
}

/** Brings an entry into line with its part, after its class or the ship's race has changed. */
export function conform(entry, wanted = arcsOf(entry).length) {
  const { fields } = partOf(entry);
  const keys = ["type", "count", "arcs", ...fields.map(({ key }) => key)];
  for (const key of Object.keys(entry)) if (!keys.includes(key)) delete entry[key];
  for (const field of fields) if (field.default === null) entry[field.key] ??= field.options?.[0] ?? Math.max(1, field.least);
  const spans = spansOf(entry);
  if (spans && !spans.includes(arcsOf(entry).length)) aim(entry, middleOf(entry), spans.includes(wanted) ? wanted : spans[0]);
  return entry;
}

// A change of race strips the parts that the new one lacks, so changing back brings them back.
const laidUp = {};

export function changeRace(id) {
  const before = race();
  const keys = ["systems", "fighters", ...before.keys.map(({ key }) => key)].filter((key) => key !== "hull" && key in table);
  laidUp[table.race] = structuredClone(Object.fromEntries(keys.map((key) => [key, table[key]])));
  table.race = id;
  for (const { key } of before.keys) if (!race().keys.some((kept) => kept.key === key)) delete table[key];
  for (const [key, value] of Object.entries(race().starter)) table[key] ??= value;
  if (Array.isArray(table.armour)) table.armour = table.armour.reduce((sum, boxes) => sum + boxes, 0);
  table.fighters = table.fighters?.filter((kind) => kind in race().fighters);
  Object.assign(table, laidUp[id]);
  conformAll();
}

export function conformAll() {
  table.systems = table.systems.filter(partOf).map((entry) => conform(entry));
}
