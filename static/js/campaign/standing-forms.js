// The forms that give standing orders to the fleet in hand, and to the yard that Build has chosen.

import { byId, html, option, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { markAsSent } from "../typing.js";
import { designs, placeName, resourceFree, ships, view } from "./game.js";
import { place, quoted } from "./names.js";
import { fleets, isBases, isDetachment, selection } from "./selection.js";
import { inForce, setStanding, standingList, toggle } from "./standing.js";

/** @typedef {{ name: string, hex: string, ships: string[], picket: boolean }} Fleet */

/** @type {Set<string>} */
const unfolded = new Set();

/**
 * @param {string} key
 * @param {string} summary
 * @param {...unknown} content
 */
function folded(key, summary, ...content) {
  /** @param {Event} event */
  const ontoggle = ({ target }) =>
    /** @type {HTMLDetailsElement} */ (target).open ? unfolded.add(key) : unfolded.delete(key);
  return html(
    "details",
    { class: "quiet", open: unfolded.has(key), ontoggle },
    html("summary", { "data-key": key }, summary),
    html("div", { class: "stack" }, content),
  );
}

/**
 * @param {string} verb
 * @param {[string, HTMLElement][]} fields each with its label
 * @param {() => unknown} act
 */
function form(verb, fields, act) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    act();
    markAsSent(/** @type {HTMLFormElement} */ (event.target));
  };
  return html(
    "form",
    { class: "standing-form", onsubmit },
    fields.map(([label, control]) => html("label", { class: "field" }, label, control)),
    html("button", { class: "button", "data-key": verb }, verb),
  );
}

/**
 * @param {string} key
 * @param {...unknown} choices
 * @returns {HTMLSelectElement}
 */
const menu = (key, ...choices) =>
  html("select", { required: true, "data-key": key }, option("", "Choose…"), choices);

/**
 * Fighting fleets first. One that standing orders have only just formed cannot be named yet.
 * @param {string} prefix of each value
 * @param {string} [but]
 */
function fleetChoices(prefix, but) {
  const joining = new Set(
    inForce().flatMap(({ order, fleet }) => (order.startsWith("UNITE") ? [fleet] : [])),
  );
  /** @type {Fleet[]} */
  const hosts = fleets().filter(
    (/** @type {Fleet} */ each) =>
      each.name !== but && !isDetachment(each) && !joining.has(each.name),
  );
  return hosts
    .toSorted((a, b) => Number(a.picket) - Number(b.picket))
    .map(({ name, hex }) => option(`${prefix}${quoted(name)}`, `${name}, at ${placeName(hex)}`));
}

/**
 * @param {Fleet} fleet
 * @returns {HTMLElement | false}
 */
export function fleetStanding(fleet) {
  const name = quoted(fleet.name);
  const own = inForce().filter((each) => each.fleet === fleet.name);
  const [moves, hosts] = [!isBases(fleet), fleetChoices("", fleet.name)];
  const hasBays = fleet.ships.some((id) => designs.get(ships.get(id).design).bays > 0);
  const host = menu("host", hosts);
  const unite = () => {
    const { subject } = selection;
    return setStanding(`UNITE ${subject} WITH ${host.value}`, `STOP UNITING ${subject}`);
  };
  const controls = [
    moves &&
      hosts.length > 0 &&
      form(
        "Join",
        [[selection.ids.length ? "Send the ticked ships to join" : "Go and join", host]],
        unite,
      ),
    moves &&
      toggle(
        "Leaves pickets",
        `ALWAYS PICKET ${name}`,
        `STOP PICKETING ${name}`,
        "ALWAYS PICKET ALL",
      ),
    hasBays &&
      !resourceFree &&
      toggle(
        "Rearms at yards",
        `ALWAYS REARM ${name}`,
        `STOP REARMING ${name}`,
        "ALWAYS REARM ALL",
      ),
    moves &&
      toggle(
        "Is moved by the computer",
        `DELEGATE ${name}`,
        `STOP DELEGATING ${name}`,
        "DELEGATE ALL",
      ),
  ];
  return (
    !isDetachment(fleet) &&
    controls.some(Boolean) &&
    html(
      "div",
      { class: "standing" },
      standingList(own),
      folded("fleet", "Standing orders: join, picket, delegate", controls),
    )
  );
}

export function startYardStanding() {
  const site = /** @type {HTMLSelectElement | null} */ (byId("build-at"));
  if (!site) return;
  const sheet = html("section", { id: "yard-standing", class: "standing" });
  site.closest(".build-site")?.after(sheet);
  const draw = () => redraw(sheet, yardStanding(site.value));
  site.addEventListener("change", draw);
  orders.addEventListener("answer", draw);
  draw();
}

/** @param {string} hex */
function yardStanding(hex) {
  const yard = place(hex);
  /** @type {{ hex: string, name: string }[]} */
  const systems = view.systems.filter(
    (/** @type {{ hex: string }} */ system) => system.hex !== hex,
  );
  const goals = systems
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((each) => option(`TO ${place(each.hex)}`, each.name));
  const goal = menu(
    "rally",
    html("optgroup", { label: "A fleet" }, fleetChoices("ON ")),
    html("optgroup", { label: "A system" }, goals),
  );
  const offered = [...designs.values()].filter((each) => each.for_sale);
  const design = menu(
    "design",
    offered.map(({ name, code, price }) => option(quoted(name), `${name} (${code}), ${price} RP`)),
  );
  const count = html("input", {
    type: "number",
    min: 1,
    value: 1,
    required: true,
    "data-key": "count",
  });
  const build = () => {
    const what = `${design.value} AT ${yard}`;
    return setStanding(`ALWAYS BUILD ${count.valueAsNumber} ${what}`, `STOP BUILDING ${what}`);
  };
  return [
    standingList(inForce().filter((each) => each.hex === hex && !each.fleet)),
    folded(
      "yard",
      `Standing orders for ${placeName(hex)}`,
      form("Rally", [["Send new ships to", goal]], () =>
        setStanding(`RALLY ${yard} ${goal.value}`, `STOP RALLYING ${yard}`),
      ),
      form(
        "Repeat",
        [
          ["Build every turn", design],
          ["Number", count],
        ],
        build,
      ),
    ),
  ];
}
