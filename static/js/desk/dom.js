// Building elements. Strings always become text, never markup.

import { caretIn, entriesOf, fieldsIn, fillIn, putCaret } from "../typing.js";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = (id) => document.getElementById(id);

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", class: "button small", onclick, ...attributes }, label);

export const option = (value, label, selected = false) => html("option", { value, selected }, label);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A child that is there already is not moved, since that would take the focus from it.
 * @param {Element} parent
 * @param {(Node | string)[]} children
 */
function place(parent, children) {
  const wanted = new Set(children);
  const old = [...parent.childNodes];
  const kept = old.filter((node) => wanted.has(node));
  for (const child of children) {
    if (child === kept[0]) kept.shift();
    else if (kept.length) kept[0].before(child);
    else parent.append(child);
  }
  // Last, since a page that is short for a moment loses its scrolling.
  for (const node of old) if (!wanted.has(node)) node.remove();
}

/** Replaces the children. An element with a `data-key` keeps the focus and what was typed in it. */
export function redraw(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  // A menu or a box outside a form acts as it changes, and is then drawn from what came of that.
  const kept = (field) => field.dataset.key && (parent.contains(field.form) || field.matches("input:not([type]), [type=number]:focus"));
  const [typed, caret] = [entriesOf(fieldsIn(parent).filter(kept)), caretIn(parent)];
  place(parent, present(children));
  fillIn(parent, typed);
  if (focused) parent.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  putCaret(parent, caret);
}
