// The report's list of what needs the player, which follows the orders as they are saved.

import { button, byId, html, redraw } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { ask } from "../desk/server.js";
import { amend, withLine } from "../desk/writing.js";
import { game, placeName, view } from "./game.js";

const NO_MATCH = "No idle fleet can take it on.";

/** @typedef {{ kind: string, text: string, hex: string | null, fleet: string | null, orders: string[] }} Need */

/** @type {{ needs: Need[], suggested: string[], outlook: string }} */
let agenda = game.agenda;
/** @type {Need[]} Those that have been seen to stay in the list, so that nothing moves under a finger. */
let shown = agenda.needs;
/** @type {string | null} the saved orders that `agenda` is about, or null while one of its own is being added */
let basis = orders.saved;

export function startReport() {
  if (!byId("needs")) return;
  orders.addEventListener("answer", () => {
    if (basis !== null && basis !== orders.saved) follow();
    else draw();
  });
  draw();
}

/** @param {Need} need */
const keyOf = ({ kind, hex, fleet, text }) =>
  ["money", "pickets", "ships"].includes(kind) ? kind : `${kind} ${fleet ?? hex ?? text}`;

async function follow() {
  const { saved } = orders;
  draw();
  const report = await ask(`turns/${view.turn}/report/`).catch(() => null);
  // Without an answer the buttons stay off, since their orders may be in already. The next answer tries again.
  if (!report || saved !== orders.saved) return;
  [agenda, basis] = [report, saved];
  shown = [...new Map([...shown, ...agenda.needs].map((need) => [keyOf(need), need])).values()];
  draw();
  document.dispatchEvent(new CustomEvent("agenda", { detail: agenda }));
}

/** @param {string[]} lines */
async function add(lines) {
  basis = null;
  draw();
  const summary =
    lines.length > 2 ? `Added ${lines.length} orders.` : html("code", {}, lines.join("; "));
  await amend(summary, (/** @type {string[]} */ given) => lines.reduce(withLine, given));
  basis = "\n";
  await follow();
}

function draw() {
  const open = new Set(agenda.needs.map(keyOf));
  const disabled = basis !== orders.saved || orders.unsaved;
  const items = shown.map((need) => item(need, open.has(keyOf(need)), disabled));
  redraw(
    byId("needs"),
    html("h3", {}, "What needs you"),
    game.agenda.suggested.length + agenda.suggested.length > 0 && allSuggested(disabled),
    items.length ? html("ul", {}, items) : html("p", { class: "muted" }, "Nothing. Press Ready."),
    agenda.outlook && html("p", { class: "help wrap" }, agenda.outlook),
  );
}

/** @param {boolean} disabled */
function allSuggested(disabled) {
  const lines = agenda.suggested;
  const wasOpen = Boolean(document.querySelector("#needs details[open]"));
  const summary = html("summary", { "data-key": "suggested" }, "The admiral's suggestions");
  const list = html("pre", {}, lines.join("\n") || "It has no more.");
  const attributes = { disabled: disabled || !lines.length, "data-key": "all" };
  return html(
    "div",
    { class: "all-suggested" },
    html("details", { class: "quiet", open: wasOpen }, summary, list),
    button("Do all", () => add(lines), attributes),
  );
}

/**
 * @param {Need} need
 * @param {boolean} isOpen
 * @param {boolean} disabled
 */
function item(need, isOpen, disabled) {
  const { hex, text } = need;
  const ready = isOpen && need.orders.length > 0;
  return html(
    "li",
    { class: "need", "data-kind": isOpen ? need.kind : "done" },
    html(
      "div",
      { class: "wrap" },
      !isOpen && html("span", { class: "visually-hidden" }, "Seen to: "),
      text,
      ready && html("pre", {}, need.orders.join("\n")),
      isOpen && !ready && need.kind === "threat" && html("p", { class: "help" }, NO_MATCH),
    ),
    html(
      "div",
      { class: "buttons" },
      hex &&
        html(
          "button",
          {
            type: "button",
            class: "button small",
            "data-hex": hex,
            "aria-label": `Show ${placeName(hex)} on the map`,
          },
          "Show",
        ),
      ready &&
        button("Do it", () => add(need.orders), {
          class: "button small primary",
          disabled,
          "data-key": keyOf(need),
          "aria-label": `Do it: ${text}`,
        }),
    ),
  );
}
