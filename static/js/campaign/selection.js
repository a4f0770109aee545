// The fleets as the orders will leave them, and which of them the player has in hand.

import { counted } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { ask } from "../desk/server.js";
import { give } from "../desk/writing.js";
import { designs, game, placeName, ships, view } from "./game.js";
import { place, quoted } from "./names.js";
import { everyShip, naming } from "./new-ships.js";

const BY_SHIP_IDS = /^\s*(?:MOVE|HOLD)\s+((?:[A-Z]{2,4}-\d|(?:\d+ )?NEW ).*?)(?: TO .*)?$/i;
const TO_ALL = /^\s*(MOVE|HOLD)\s+ALL\b/i;

export const fleets = () => orders.answer.forecast.fleets;
export const fleetsAt = (hex) => fleets().filter((fleet) => fleet.hex === hex);
export const sizeOf = (fleet) => Object.values(fleet.new_ships).reduce((a, b) => a + b, fleet.ships.length);
export const canOrderMoves = game.editable && view.turn > 0;

const priceOf = (id) => designs.get(ships.get(id).design).price;
export const largestFirst = (fleet) => everyShip(fleet).toSorted((a, b) => priceOf(b) - priceOf(a));

export function isBases(fleet) {
  const names = [...fleet.ships.map((id) => ships.get(id).design), ...Object.keys(fleet.new_ships)];
  return names.every((name) => designs.get(name).code === "BASE");
}

/** Whether it exists only because an order names its ships, so that its own name cannot be used. */
export function isDetachment(fleet) {
  const known = view.fleets.some(({ name }) => name === fleet.name);
  return !known && Boolean(detachedAs(fleet));
}

/** How the order that splits it off names its ships. That may be a standing order's line. */
function detachedAs(fleet) {
  const added = orders.answer.standing.find((line) => line.startsWith(`MOVE ${fleet.ships[0]} `));
  return BY_SHIP_IDS.exec(orders.answered.split("\n")[fleet.line - 1] ?? added ?? "")?.[1];
}

export function course(fleet) {
  if (!fleet.route.length) return `at ${placeName(fleet.hex)}${fleet.joins ? `, joins ${fleet.joins}` : ""}`;
  const far = fleet.route.length > 1 ? `, ${counted(fleet.route.length, "jump")}` : "";
  return `${placeName(fleet.hex)} → ${placeName(fleet.route.at(-1))}${far}${fleet.joins ? `, joins ${fleet.joins}` : ""}`;
}

class Selection extends EventTarget {
  hex = null;
  ticked = new Set();
  reach = [];
  /** @type {Record<string, string>} The hexes in reach that have no room for what is in hand, and why. */
  overfills = {};
  #trials = 0;
  #name = null;
  #reaches = new Map();

  constructor() {
    super();
    orders.addEventListener("answer", () => orders.unsaved || this.#tryMoves());
  }

  get fleet() {
    return fleets().find((fleet) => fleet.name === this.#name);
  }

  /** The ticked ships that are still in the fleet. None means all of it. */
  get ids() {
    return this.fleet ? everyShip(this.fleet).filter((id) => this.ticked.has(id)) : [];
  }

  /** Whether the next hex picked is where the fleet goes. */
  get aiming() {
    return canOrderMoves && Boolean(this.fleet) && !isBases(this.fleet) && !isEngaged(this.fleet);
  }

  /** How an order names what is in hand. */
  get subject() {
    const { fleet, ids } = this;
    if (!isDetachment(fleet)) return ids.length ? naming(fleet, ids) : quoted(fleet.name);
    if (ids.length && ids.length < sizeOf(fleet)) return naming(fleet, ids);
    return fleet.ships.length < sizeOf(fleet) ? detachedAs(fleet) : fleet.ships.join(", ");
  }

  /**
   * @param {string | null} hex
   * @param {{ name: string } | null} [fleet]
   */
  look(hex, fleet = null) {
    Object.assign(this, { hex, ticked: new Set(), reach: [] });
    this.#name = fleet?.name;
    this.#changed();
    if (this.aiming) this.#findReach(hex);
  }

  tick(id) {
    if (!this.ticked.delete(id)) this.ticked.add(id);
    this.#changed();
  }

  /** Ticks the cheapest warship alone. */
  tickPicket() {
    const design = (id) => designs.get(ships.get(id).design);
    const able = largestFirst(this.fleet).filter((id) => design(id).group !== "civilian" && design(id).thrust);
    this.ticked = new Set(able.slice(-1));
    this.#changed();
  }

  moveTo(where) {
    return this.#steer(`MOVE ${this.subject} TO ${place(where)}`);
  }

  hold() {
    return this.#steer(`HOLD ${this.subject}`);
  }

  // A new course replaces the old one. After a detachment, the rest stay in hand.
  #steer(order) {
    const { fleet, ids } = this;
    const whole = !ids.length || ids.length === sizeOf(fleet);
    this.look(whole ? null : this.hex, whole ? null : fleet);
    return give(order, (text, number) => whole && number === fleet.line && !TO_ALL.test(text));
  }

  async #findReach(hex) {
    // Without an answer there is just no highlight: the move is still checked when it is given.
    const reach = this.#reaches.get(hex) ?? (await ask(`reach/${hex}/`).catch(() => ({}))).reach;
    this.#reaches.set(hex, reach);
    if (!reach || this.hex !== hex) return;
    this.reach = reach;
    this.dispatchEvent(new Event("reach"));
  }

  async #tryMoves() {
    const trial = ++this.#trials;
    if (!this.aiming) return;
    const what = new URLSearchParams(this.ids.length ? { ships: this.subject } : { fleet: this.fleet.name });
    // The server tries them against the saved orders, which a fleet that was only just typed is not in.
    const { overfills = {} } = orders.unsaved ? {} : await ask(`reach/${this.fleet.hex}/?${what}`).catch(() => ({}));
    if (trial !== this.#trials) return;
    this.overfills = overfills;
    this.dispatchEvent(new Event("reach"));
  }

  #changed() {
    this.overfills = {};
    this.dispatchEvent(new Event("change"));
    this.#tryMoves();
  }
}

export const selection = new Selection();

/** @param {{ships: string[]}} fleet */
export function isEngaged(fleet) {
  return fleet.ships.some((id) => ships.get(id)?.engaged);
}
