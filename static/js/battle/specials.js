// Orders for special systems. The server sends each as a form, whose blanks are asked in turn.

import { html } from "../desk/dom.js";
import { use } from "./commands.js";
import { act, menuKey, pointAt, row, section } from "./controls.js";
import { game } from "./game.js";
import { written } from "./space.js";

/**
 * @typedef {object} Choice
 * @property {string} words
 * @property {string} label
 * @property {string} [note]
 * @property {boolean} [doubtful]
 * @property {Blank[]} [next]
 */
/** @typedef {{name: string, ask: string, choices: Choice[]}} Blank */
/**
 * @typedef {object} Special
 * @property {string} label
 * @property {string[]} systems
 * @property {string} word
 * @property {(string | Blank)[]} parts
 * @property {string[]} arcs
 * @property {number} reach
 */
/** @typedef {{name: string, label: string, state: string, needle_proof: boolean}} System */

const [TARGET, ITS_SYSTEM, POINT] = ["AT target", "system", "AT x, y"];

/** @type {{chosen: Choice[]}} What has been answered in the form that is open. */
const open = { chosen: [] };

/** @param {string} id */
export function specials(id) {
  /** @type {Special[]} */
  const forms = game.choices.specials;
  const controls = forms.map((special) => control(id, special));
  return forms.length > 0 && section("Special systems", row(controls));
}

/** @type {(id: string, special: Special) => unknown} */
function control(id, special) {
  const { label, arcs, reach } = special;
  const { words, blank } = progress(special, []);
  if (!blank) return act(label, () => use(id, special, words));
  if (blank.name === POINT) {
    return pointAt(label, {
      hint: `${label}: pick a point within the marked arcs.`,
      sectors: { arcs, reach },
      use: (point) => use(id, special, [`AT ${written(point)}`]),
    });
  }
  const isOpen = game.menu === menuKey(label);
  const toggle = () => (isOpen ? game.set({ menu: null, tool: null }) : goOn(id, special, []));
  return [
    act(`${label}…`, toggle, { "aria-expanded": String(isOpen) }),
    isOpen && question(id, special),
  ];
}

/**
 * The order's words so far, and the blank that comes next, if any.
 * @param {Special} special
 * @param {Choice[]} chosen
 * @returns {{words: string[], blank?: Blank}}
 */
function progress({ parts }, chosen) {
  const [left, answers, words] = [[...parts], [...chosen], /** @type {string[]} */ ([])];
  for (let part = left.shift(); part; part = left.shift()) {
    const answer = typeof part === "string" ? { words: part, next: [] } : answers.shift();
    if (!answer) return { words, blank: /** @type {Blank} */ (part) };
    words.push(answer.words);
    left.unshift(...(answer.next ?? []));
  }
  return { words };
}

/**
 * Asks the next question, or gives the order. A target may be picked on the table too.
 * @param {string} id
 * @param {Special} special
 * @param {Choice[]} chosen
 */
function goOn(id, special, chosen) {
  const { words, blank } = progress(special, chosen);
  open.chosen = chosen;
  if (!blank) {
    game.set({ menu: null, tool: null });
    use(id, special, words);
    return;
  }
  /** @type {import("./controls.js").Tool} */
  const tool = {
    hint: `${special.label}: pick the target.`,
    use(_, piece) {
      const choice = blank.choices.find(({ words }) => words === `AT ${piece?.id}`);
      if (choice) goOn(id, special, [...chosen, choice]);
      else game.set({ menu: null });
    },
  };
  game.set({ menu: menuKey(special.label), tool: blank.name === TARGET ? tool : null });
}

/** @type {(id: string, special: Special) => HTMLElement | undefined} */
function question(id, special) {
  const { chosen } = open;
  const { blank } = progress(special, chosen);
  if (!blank) return undefined;
  const choices = blank.name === ITS_SYSTEM ? systemsOf(chosen[0]) : blank.choices;
  const answer = (/** @type {Choice} */ choice) => {
    const button = act(choice.label, () => goOn(id, special, [...chosen, choice]), {
      class: `button small choice ${choice.doubtful ? "doubtful" : ""}`,
      "data-key": `${blank.ask} ${choice.label}`,
    });
    if (choice.note) button.append(html("small", {}, choice.note));
    return button;
  };
  const back = () => goOn(id, special, chosen.slice(0, -1));
  return html(
    "div",
    { class: "controls menu", role: "group", "aria-label": blank.ask },
    html("p", {}, [...chosen.map(({ label }) => label), blank.ask].join(" · ")),
    choices.length ? choices.map(answer) : html("p", { class: "help" }, "No enemy is revealed."),
    chosen.length > 0 && act("‹ Back", back, { class: "button small quiet" }),
  );
}

/**
 * What sensors show of the chosen ship, and is still worth a shot.
 * @param {Choice} target
 * @returns {Choice[]}
 */
function systemsOf({ words }) {
  /** @type {System[]} */
  const systems = game.display(words.replace("AT ", ""))?.systems ?? [];
  const exposed = systems.filter(
    ({ needle_proof, state }) => !needle_proof && ["working", "damaged"].includes(state),
  );
  return [
    { words: "", label: "The gunners' choice" },
    ...exposed.map(({ name, label }) => ({ words: name, label, note: name })),
  ];
}
