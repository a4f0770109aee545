// What the server made of the typed orders: what it understood, what it skipped, and its guesses.

import { button, byId, html, redraw } from "./dom.js";
import { orders } from "./orders.js";
import { amend } from "./writing.js";

/** Lists the orders that are not already in the editor word for word, and the lines of chat. */
export function drawAccount() {
  const { understood, skipped, commands, problems } = orders.answer;
  const typed = new Set(orders.text.split("\n").map((line) => line.trim()));
  const reworded = understood.some((line) => !typed.has(line));
  const waiting = orders.unsaved && commands.length > problems.filter(({ command }) => command).length;
  redraw(byId("account"),
    reworded && listing("Understood", understood),
    waiting && html("p", { class: "help" }, "A message or other command waits until you press Save now or Ready."),
    skipped.length > 0 && listing("Skipped, and not read as orders", skipped));
}

/**
 * A button for each of a line's likeliest readings, which puts it in the line's place.
 * @param {number} line
 * @param {string[]} readings
 * @returns {HTMLElement | false}
 */
export function offerReadings(line, readings) {
  const doubted = orders.answered.split("\n")[line - 1];
  /** @param {string} reading */
  const choose = (reading) => amend(html("code", {}, reading), (lines) => {
    const index = lines.indexOf(doubted);
    return index < 0 ? lines : lines.with(index, reading);
  });
  return readings.length > 0 && html("div", { class: "actions readings" }, readings.map((reading) => button(reading, () => choose(reading))));
}

/**
 * @param {string} title
 * @param {string[]} lines
 * @returns {HTMLElement}
 */
function listing(title, lines) {
  return html("section", {}, html("h3", {}, title), html("pre", {}, lines.join("\n")));
}
