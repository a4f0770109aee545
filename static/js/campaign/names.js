// Names as orders give them.

import { systems } from "./game.js";

export const quoted = (name) => `"${name.replace(/\\(?=["\\]|$)/g, "\\\\").replaceAll('"', '""')}"`;

/** A hex or a system's name, as an order gives it. */
export function place(where) {
  const name = systems.get(where)?.name ?? where;
  return /^\d{4}$/.test(name) ? name : quoted(name);
}
