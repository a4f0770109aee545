// Quick taps on a counter. They show at once, and those made while the server is busy go together.

import { orders } from "./orders.js";
import { amend } from "./writing.js";

/** @typedef {(lines: string[]) => string[]} Rewrite */

/** @type {Rewrite[]} Those that are not yet in the text of the orders. */
const waiting = [];

/** @type {(rewrites: Rewrite[], lines: string[]) => string[]} */
const applied = (rewrites, lines) => rewrites.reduce((sofar, rewrite) => rewrite(sofar), lines);

/** @param {Rewrite} rewrite */
export function tap(rewrite) {
  if (waiting.push(rewrite) > 1) return;
  amend(null, (/** @type {string[]} */ lines) => applied(waiting.splice(0), lines));
}

/** The lines of the orders as every tap so far leaves them. */
export const tappedLines = () => applied(waiting, orders.text.split("\n"));
