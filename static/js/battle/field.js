// Who would hold the field if the battle ended now (C30), as the server works it out for this side.

import { html } from "../desk/dom.js";
import { game, me } from "./game.js";

/**
 * @typedef {object} FieldForecast
 * @property {string[] | null} holders
 * @property {Record<string, string>} uncounted why a warship adds no points, by its id
 * @property {string} words
 */

/** @returns {FieldForecast | null} */
const forecast = () => game.view.field;

export function fieldSection() {
  const field = forecast();
  if (!field) return false;
  const uncounted = Object.entries(field.uncounted).map(([id, reason]) => `${id} ${reason}`);
  return html(
    "section",
    { id: "field", class: "station" },
    html("h3", {}, "The field"),
    html("p", {}, field.words),
    uncounted.length > 0 && html("p", { class: "help" }, `Not counted: ${uncounted.join("; ")}.`),
  );
}

/** @param {boolean} offered whether another side has an offer open */
export function ceasefireLabel(offered) {
  const holders = forecast()?.holders;
  const who = holders?.includes(me) ? "you" : holders?.join(" and ");
  const outcome = who ? `${who} would hold the field` : "the field is in doubt";
  return `${offered ? "Accept the ceasefire" : "Offer a ceasefire"} (${outcome})`;
}
