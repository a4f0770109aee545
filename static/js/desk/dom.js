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

/** Replaces the children. An element with a `data-key` keeps the focus and what was typed in it. */
export function redraw(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  // A menu or a box outside a form acts as it changes, and is then drawn from what came of that.
  const kept = (field) => field.dataset.key && (parent.contains(field.form) || field.matches("input:not([type]), [type=number]:focus"));
  const [typed, caret] = [entriesOf(fieldsIn(parent).filter(kept)), caretIn(parent)];
  parent.replaceChildren(...present(children));
  fillIn(parent, typed);
  if (focused) parent.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  putCaret(parent, caret);
}
