// What the board knows, and what the player has picked. It announces "change" for the rest to draw.

import { byId, svg } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { ask, isFinal } from "../desk/server.js";

const sent = JSON.parse(byId("battle-data").textContent);
export const { attacks, fighterMoves, homing, raceHulls } = sent;
export const liveries = { ...sent.liveries, NEUTRAL: { colour: "no-side", emblem: "none" } };
export const me = sent.status?.you;

// How much is known of a ship, as the API numbers it.
const CONTACT = 1;
const EVERYTHING = 6;
const NO_CHOICES = { moves: [], targets: [], salvos: [], prompts: [], specials: [] };
const RETRY_MS = 2000;
// The API leaves out whatever has its usual value.
const SHIP = { at: [0, 0], facing: 12, course: [0, 1], speed: 0, hull: 0, known: EVERYTHING, movement: "cinematic", effects: {} };
const GROUP = { at: [0, 0], status: "aboard", endurance: 0, facing: 12 };

class Game extends EventTarget {
  status = sent.status;
  frames = [];
  index = 0; // of the frame on show
  playing = false;
  selected = null;
  /** @type {import("./controls.js").Tool | null} */
  tool = null; // while the next tap has a special meaning
  weapon = null; // the one mount whose arcs are shown
  menu = null; // the list that is open among the controls
  #choices = {};
  #retry;
  #fetched = new Map();

  get frame() {
    return this.frames[this.index];
  }

  get view() {
    return this.frame.view;
  }

  get stage() {
    return this.view.waiting?.stage;
  }

  /** Whether the table on show is the present one, and its orders are open. */
  get current() {
    return !this.playing && Boolean(this.stage) && this.frame === this.frames.at(-1) && orders.round === this.frame.step;
  }

  get commanding() {
    return this.current && this.status.choice === "command" && this.view.waiting.sides.includes(me);
  }

  /** Whether ships take orders now, as they do not during a deck assault or after the battle. */
  get steering() {
    return this.commanding && !["assault", "prizes"].includes(this.stage);
  }

  get piece() {
    return this.find(this.selected);
  }

  /** The picked ship's moves, targets and salvos, once the server has said. */
  get choices() {
    const { ship, step, answer } = this.#choices;
    return this.commanding && ship === this.selected && step === this.frame.step ? answer : NO_CHOICES;
  }

  find(id, view = this.view) {
    return view.ships.find((ship) => ship.id === id) ?? view.groups.find((group) => group.id === id);
  }

  add(frames) {
    for (const { view } of frames) {
      view.ships = view.ships.map((ship) => ({ ...SHIP, ...ship }))
        .sort((a, b) => view.tags.indexOf(a.side) - view.tags.indexOf(b.side) || b.design.mass - a.design.mass);
      view.groups = view.groups.map((group) => ({ ...GROUP, ...group }));
    }
    this.frames.push(...frames.filter(({ step }) => step > this.frames.length));
  }

  set(changes = {}) {
    Object.assign(this, changes);
    this.dispatchEvent(new Event("change"));
  }

  select(id) {
    this.set({ selected: id, tool: null, weapon: null, menu: null });
    return this.askChoices();
  }

  async askChoices() {
    const { piece, frame: { step } } = this;
    if (!this.steering || piece?.side !== me || !["active", "undeployed"].includes(piece.status)) return;
    const text = orders.answered;
    const answer = await ask(`ships/${piece.id}/choices/`, "POST", { text }).catch((error) => this.#tryAgain(error));
    if (answer?.step !== step || piece.id !== this.selected || text !== orders.answered) return;
    this.#choices = { ship: piece.id, step, answer };
    this.set();
  }

  /** Whatever the line lost is asked for again, by drawing, until it comes. */
  #tryAgain(error) {
    if (isFinal(error)) return;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => {
      this.set();
      this.askChoices();
    }, RETRY_MS);
  }

  /** A ship's status display at the step on show, or nothing until it has come. */
  display(id) {
    return this.#once(`steps/${this.frame.step}/ships/`, ask)?.find((display) => display.id === id);
  }

  sheet(id) {
    return this.#once(`steps/${this.frame.step}/sheets/${id}.svg`, fetchPicture);
  }

  terrain() {
    return this.#once(`steps/${this.frame.step}/terrain.svg`, fetchPicture);
  }

  #once(route, get) {
    if (!this.#fetched.has(route)) {
      this.#fetched.set(route, undefined);
      get(route).then((answer) => this.#fetched.set(route, answer) && this.set(), (error) => {
        this.#fetched.delete(route);
        this.#tryAgain(error);
      });
    }
    return this.#fetched.get(route);
  }
}

async function fetchPicture(route) {
  const response = await fetch(byId("bridge").dataset.home + route);
  if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
  return new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
}

export const game = new Game();

export const isShip = (piece) => Boolean(piece?.design);
export const isContact = ({ known }) => known <= CONTACT;
export const isFullyKnown = ({ known }) => known === EVERYTHING;
export const isEnemy = ({ side }) => Boolean(me) && side !== me && !game.view.allies[me]?.includes(side);
export const onTable = (piece) => ["active", "flying", "struck"].includes(piece.status) || (piece.status === "undeployed" && !isEnemy(piece));
export const ownShips = () => game.view.ships.filter((ship) => ship.side === me && onTable(ship) && ship.status !== "struck");
export const forecastOf = (id) => (game.current ? orders.answer.forecast.find(({ ship }) => ship === id) : undefined);
export const ordersFor = (id) => (game.current ? orders.answer.in_force.filter(({ subject }) => subject === id) : []);

/** Where a piece stands, which for a ship yet to deploy is where its orders put it. */
export const placeOf = (piece) => (piece.status === "undeployed" && forecastOf(piece.id)?.end) || piece.at;

export function emblem(tag) {
  const { colour, emblem } = liveries[tag];
  return svg("svg", { class: `emblem ${colour}`, viewBox: "-10 -10 20 20", "aria-hidden": "true" }, svg("use", { href: `#${emblem}` }));
}
