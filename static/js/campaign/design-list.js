// The rows of a list of designs to build or pick. A long list is folded, class by class.

import { button, html } from "../desk/dom.js";

/** @typedef {{ name: string, code: string, class_name: string, price: number }} Listing */

const LONGEST_UNFOLDED = 20;
/** @type {Set<string>} */
const unfolded = new Set(); // the codes of classes

/**
 * @template {Listing} T
 * @param {T[]} designs
 * @param {(design: T) => number} countOf How many are on order.
 * @param {(design: T) => Element} row
 * @param {() => void} draw Draws the list again.
 * @returns {Element[]}
 */
export function designRows(designs, countOf, row, draw) {
  if (designs.length <= LONGEST_UNFOLDED) return designs.map(row);
  return [...new Set(designs.map(({ code }) => code))].flatMap((code) => {
    const alike = designs.filter((design) => design.code === code);
    return [heading(alike, countOf, draw), ...(unfolded.has(code) ? alike.map(row) : [])];
  });
}

/**
 * It names those on order, or else all of them.
 * @template {Listing} T
 * @param {T[]} alike The designs of one class.
 * @param {(design: T) => number} countOf
 * @param {() => void} draw
 */
function heading(alike, countOf, draw) {
  const [{ code, class_name: title }] = alike;
  const prices = alike.map(({ price }) => price);
  const range = [...new Set([Math.min(...prices), Math.max(...prices)])].join("–");
  const ordered = alike.filter(countOf).map((design) => `${countOf(design)}× ${design.name}`);
  const names = ordered.length ? ordered : alike.map(({ name }) => name);
  const toggle = () => {
    if (!unfolded.delete(code)) unfolded.add(code);
    draw();
  };
  const label = [
    html("span", { class: "class-code" }, code),
    html("span", {}, html("b", {}, title), " ", html("span", { class: "price" }, range)),
    html("small", {}, names.join(", ")),
  ];
  const attributes = {
    class: "",
    "aria-expanded": String(unfolded.has(code)),
    "data-key": `class ${code}`,
  };
  const kind = ordered.length ? "design-class ordered" : "design-class";
  return html("li", { class: kind }, button(label, toggle, attributes));
}
