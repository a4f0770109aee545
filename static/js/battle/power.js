// The split of a living ship's power. The server says what blank pools come to.

import { html } from "../desk/dom.js";
import { replace } from "./commands.js";
import { section } from "./controls.js";
import { forecastOf, game, ordersFor } from "./game.js";
import { refusedFor } from "./in-force.js";

const POOLS = ["movement", "attack", "defence", "repair"];

/** @param {string} pool */
const letterOf = (pool) => pool[0].toUpperCase();

/** The fields outlive each drawing of the panel, so that no answer interrupts the typing. */
class PowerSplit {
  #saving = 0;
  /** @type {HTMLInputElement | null} */
  #beingTyped = null;
  #summary = html("small");
  /** @type {HTMLInputElement[]} */
  #fields = POOLS.map((name) =>
    html("input", { type: "number", min: 0, inputmode: "numeric", name }),
  );

  /**
   * @param {string} id
   * @param {number} step
   */
  constructor(id, step) {
    this.id = id;
    this.step = step;
    const handlers = {
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        this.#beingTyped = target;
      },
      onchange: () => this.#save(),
    };
    const dials = this.#fields.map((field) => html("label", {}, field.name, field));
    this.element = section(
      ["Power", this.#summary],
      html("div", { class: "pools", ...handlers }, dials),
    );
  }

  async #save() {
    const filled = this.#fields.filter(({ value }) => value !== "");
    const shares = filled.map(({ name, value }) => letterOf(name) + value).join(" ");
    this.#beingTyped = null;
    this.#saving += 1;
    await replace("POWER", this.id, () => (shares ? [`POWER ${this.id} ${shares}`] : []));
    this.#saving -= 1;
    game.set();
  }

  /** A split that was refused stays in the fields, to be mended there. */
  update() {
    const { allotted = {} } = forecastOf(this.id) ?? {};
    const refused = refusedFor(this.id).findLast(({ text }) => /^POWER\b/i.test(text));
    /** @type {import("./in-force.js").InForce[]} */
    const given = ordersFor(this.id);
    const line = (refused ?? given.find(({ order }) => order.order === "power"))?.text ?? "";
    const power = POOLS.reduce((sum, pool) => sum + (allotted[`${pool} pool`] ?? 0), 0);
    this.#summary.textContent = refused?.message ?? `${power} in use; a blank pool fills itself`;
    this.#summary.classList.toggle("refused", Boolean(refused));
    for (const field of this.#fields) {
      const [, points = ""] = line.match(RegExp(` ${letterOf(field.name)}(\\d+)\\b`, "i")) ?? [];
      field.placeholder = String(allotted[`${field.name} pool`] ?? 0);
      if (!this.#saving && field !== this.#beingTyped && field.value !== points) {
        field.value = points;
      }
    }
    return this.element;
  }
}

/** @type {PowerSplit | undefined} */
let shown;

/** @param {{id: string}} ship */
export function powerSplit({ id }) {
  const { step } = game.frame;
  if (shown?.id !== id || shown.step !== step) shown = new PowerSplit(id, step);
  return shown.update();
}
