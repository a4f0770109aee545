// Brings part of a page up to date in place. What is the same is not touched, so the focus, a
// selection, an open menu and anything typed stay as they are.

import {
  caretIn,
  entriesOf,
  fieldsIn,
  fillIn,
  isTyped,
  nameOf,
  putCaret,
  servedValue,
} from "./typing.js";

const NAMED = "[id], [action], [name]";

/**
 * @param {Element} shown
 * @param {Element} fresh the same part, from a newer drawing of the page; it is used up
 */
export function patch(shown, fresh) {
  const [entries, caret] = [entriesOf(fieldsIn(shown)), caretIn(shown)];
  keepOvertakenFacts(shown, fresh);
  patchElement(shown, fresh);
  fillIn(shown, entries);
  putCaret(shown, caret);
}

/**
 * Typing hides a change to the same field. Its form keeps its old facts, so that the server tells.
 * @param {Element} shown
 * @param {Element} fresh
 */
function keepOvertakenFacts(shown, fresh) {
  const newer = new Map(fieldsIn(fresh).map((field) => [nameOf(field), field]));
  for (const field of fieldsIn(shown).filter(isTyped)) {
    const twin = newer.get(nameOf(field));
    if (twin && servedValue(twin) !== servedValue(field)) field.dataset.overtaken = "";
    if (!twin || !("overtaken" in field.dataset)) continue;
    twin.dataset.overtaken = "";
    const facts = field.form?.querySelector("[name=drawn_from]")?.getAttribute("value");
    if (facts) twin.form?.querySelector("[name=drawn_from]")?.setAttribute("value", facts);
  }
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
function patchElement(shown, fresh) {
  // A new key would make two sendings of a double click that had news in between.
  if (shown.matches("[name=form_key], [name=csrfmiddlewaretoken]")) return;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  patchChildren(shown, fresh);
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
function patchChildren(shown, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of shown.childNodes) {
    spare.set(kindOf(node), [...(spare.get(kindOf(node)) ?? []), node]);
  }
  const pairs = [...fresh.childNodes].map((node) => ({
    node,
    old: spare.get(kindOf(node))?.shift(),
  }));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = shown.firstChild;
  for (const { node, old } of pairs) {
    // Moving an element takes its focus, so the text between elements moves instead.
    while (old instanceof Element && next && !(next instanceof Element)) {
      const text = next;
      next = next.nextSibling;
      shown.append(text);
    }
    if (old === next) next = old.nextSibling;
    else shown.insertBefore(old ?? node, next);
    if (old instanceof Element && node instanceof Element) patchElement(old, node);
    else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  }
}

/**
 * Nodes of one kind are paired in their order. A row is known by the first thing named in it.
 * @param {Node} node
 */
function kindOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const named = node.matches(`${NAMED}, details`) ? node : node.querySelector(NAMED);
  const names = ["id", "action", "name"].map((name) => named?.getAttribute(name));
  return [node.nodeName, ...names].join("|");
}
