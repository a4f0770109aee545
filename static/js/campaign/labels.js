// Places the map's words and counters. Each keeps a readable size at any zoom, and takes the first
// free spot beside its star. One that finds none is left out until the map is zoomed in.

import { svg } from "../desk/dom.js";
import { centre } from "./hexes.js";

/**
 * @typedef {{ x: number, y: number, width: number, height: number }} Box
 * @typedef {object} Label
 * @property {string} hex
 * @property {SVGGraphicsElement} element drawn in pixels, about any point
 * @property {number} rank the lowest is placed first
 * @property {string[]} spots points of the compass, or "under" the words placed at its hex so far
 * @property {number} [from] the least scale at which it is shown
 */

export const SPOTS = {
  own: ["NE", "E", "N", "NW", "W", "SE", "SW", "S"],
  foreign: ["NW", "W", "N", "NE", "E", "SW", "SE", "S"],
  name: ["S", "N", "E", "W", "SE", "SW", "NE", "NW"],
  note: ["under"],
};
/** For a note that matters enough to go anywhere beside its star. */
export const ANY_SPOT = [...SPOTS.note, ...SPOTS.name];
/** What is kept when there is no room for all. */
export const RANK = { inHand: 0, fleet: 1, battle: 2, enemy: 3, name: 4, picket: 5, note: 6 };

const MAGNIFIED = { least: 0.86, most: 1.5 };
const STAR = { above: 6, radius: 15, leastPx: 5 };
const GAP_PX = 1;

/** @type {WeakMap<Element, Box>} */
let sizes = new WeakMap();
/** @type {Box[]} in pixels, from the chart's corner */
let taken = [];

/**
 * @param {string} hex
 * @param {string} classes
 * @param {Omit<Label, "hex" | "element">} placing
 * @param {...any} content
 * @returns {Label}
 */
export function label(hex, classes, placing, ...content) {
  const element = svg("g", { class: `label ${classes}`, "data-for": hex }, content);
  return { hex, element, ...placing };
}

/**
 * A line of small print under a system's name. Its plate hides the hex's outline, which runs there.
 * @param {string} hex
 * @param {string} classes
 * @param {any} text
 * @param {Partial<Label>} [placing]
 */
export const note = (hex, classes, text, placing = {}) =>
  label(
    hex,
    `note ${classes}`,
    { rank: RANK.note, spots: SPOTS.note, ...placing },
    svg("rect", { class: "plate", rx: 3 }),
    svg("text", {}, text),
  );

/** For when a font has come, and the words have other widths. */
export function measureAgain() {
  sizes = new WeakMap();
}

/** @param {Box} box in pixels, from the chart's corner */
export const isFree = ({ x, y, width, height }) =>
  !taken.some(
    (other) =>
      x < other.x + other.width + GAP_PX &&
      other.x < x + width + GAP_PX &&
      y < other.y + other.height + GAP_PX &&
      other.y < y + height + GAP_PX,
  );

/**
 * @param {Label[]} labels already in the map
 * @param {string[]} stars the hexes whose centres are kept clear
 * @param {number} scale
 */
export function arrange(labels, stars, scale) {
  // Every size is read before anything moves, so that the browser lays the map out once.
  for (const { element } of labels) {
    const content = /** @type {SVGGraphicsElement} */ (element.querySelector(".plate + text"));
    if (!sizes.get(element)?.width) sizes.set(element, (content ?? element).getBBox());
  }
  const magnified = Math.min(Math.max(scale, MAGNIFIED.least), MAGNIFIED.most);
  const radius = Math.max(STAR.radius * scale, STAR.leastPx);
  /** @param {string} hex */
  const starAt = (hex) => ({ x: centre(hex).x * scale, y: (centre(hex).y - STAR.above) * scale });
  const core = { width: radius, height: radius };
  taken = stars.map((hex) => around(starAt(hex), core));
  /** @type {Map<string, Box>} */
  const lastWords = new Map();

  for (const { hex, element, spots, from = 0 } of labels.toSorted((a, b) => a.rank - b.rank)) {
    const drawn = /** @type {Box} */ (sizes.get(element));
    const size = { width: drawn.width * magnified, height: drawn.height * magnified };
    const box = (scale < from ? [] : spots)
      .map((spot) =>
        spot === "under"
          ? under(lastWords.get(hex), size)
          : beside(starAt(hex), radius, spot, size),
      )
      .find((each) => each && isFree(each));
    element.classList.toggle("left-out", !box);
    if (!box) continue;
    taken.push(box);
    const plate = element.querySelector(".plate");
    for (const side of /** @type {const} */ (["x", "y", "width", "height"])) {
      plate?.setAttribute(side, String(drawn[side]));
    }
    if (!element.matches(".counter")) lastWords.set(hex, box);
    const [x, y] = [box.x - drawn.x * magnified, box.y - drawn.y * magnified];
    const transform = `translate(${x / scale} ${y / scale}) scale(${magnified / scale})`;
    element.setAttribute("transform", transform);
  }
}

/** @type {(point: { x: number, y: number }, size: { width: number, height: number }) => Box} */
const around = ({ x, y }, { width, height }) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/**
 * @param {{ x: number, y: number }} star
 * @param {number} radius
 * @param {string} spot
 * @param {{ width: number, height: number }} size
 */
function beside(star, radius, spot, size) {
  const right = Number(spot.includes("E")) - Number(spot.includes("W"));
  const down = Number(spot.includes("S")) - Number(spot.includes("N"));
  const x = star.x + right * ((down ? radius / 3 : radius) + size.width / 2);
  return around({ x, y: star.y + down * (radius + size.height / 2) }, size);
}

/**
 * @param {Box | undefined} words
 * @param {{ width: number, height: number }} size
 */
function under(words, size) {
  if (!words) return undefined;
  const y = words.y + words.height + 1.5 * GAP_PX + size.height / 2;
  return around({ x: words.x + words.width / 2, y }, size);
}
