// The room left in a hex, and what would break a limit, in words. The figures are the server's.

import { counted, html } from "../desk/dom.js";
import { orders } from "../desk/orders.js";
import { placeName } from "./game.js";

/**
 * @typedef {{ points: number, capital_points: number, heavy_points: number, ships: number,
 *   fighter_groups: number, wombs: number }} Room
 * @typedef {{ design: string, fighters: string, breach: string }} Misfit
 */

/** @type {(hex: string) => Room | undefined} */
const roomAt = (hex) => orders.answer.forecast.room[hex];
/** @param {Room} room */
const isFull = ({ points, ships }) => points <= 0 || ships <= 0;

/**
 * For the map: the points, and the ships if few more may come.
 * @param {string} hex
 */
export function roomInBrief(hex) {
  const room = roomAt(hex);
  if (!room) return "";
  if (isFull(room)) return "full";
  return `room ${room.points}${room.ships <= 2 ? `, ${counted(room.ships, "ship")}` : ""}`;
}

/**
 * A limit on heavy ships is named only where it binds before the points do.
 * @param {string} hex
 * @param {Room} [room]
 */
export function roomInFull(hex, room = roomAt(hex)) {
  if (!room) return "";
  if (isFull(room)) return `${placeName(hex)} has no room for another warship.`;
  const [capitals, heavy] = [room.capital_points, room.heavy_points].map((n) => Math.max(0, n));
  const parts = [
    `${room.points} points`,
    counted(room.ships, "ship"),
    counted(Math.max(0, room.fighter_groups), "fighter group"),
    capitals < Math.min(heavy, room.points) && `${capitals} points of capitals`,
    heavy < room.points && `${heavy} of capitals and cruisers`,
    room.wombs <= 0 && "no drone womb",
  ];
  return `Room at ${placeName(hex)}: ${parts.filter(Boolean).join(", ")}.`;
}

/**
 * For a design's row in a list: what one more would break. The line is there even when it is
 * empty, so that the rows do not move under a finger as the hex fills.
 * @param {Misfit[]} misfits
 * @param {string} design
 * @param {string} [fighters]
 */
export function misfitWarning(misfits, design, fighters = "") {
  const found = misfits.find((each) => each.design === design && each.fighters === fighters);
  const title = found && `One more would make ${found.breach}`;
  return html("p", { class: "misfit", title }, found && `No room: ${found.breach}`);
}
