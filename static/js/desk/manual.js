// Links into the manual. The server knows where each rule and order is explained.

import { html } from "./dom.js";

const CITATION = /(?<=\(|\d, )([ABCDHKPXZ][1-9]\d?)(?=\)|, [A-Z]\d)/;

export const ruleLink = (topic, label = topic) =>
  topic && html("a", { class: "rule-link", href: `/manual/on/${topic}/`, target: "manual", title: "Open the manual" }, label);

/** A message with the rules that it cites as links. If it cites none, the order's own rule follows. */
export function withRules(message, order) {
  const pieces = message.split(CITATION).map((piece, index) => (index % 2 ? ruleLink(piece) : piece));
  if (pieces.length > 1 || order === undefined) return pieces;
  return [message, /[.?!]$/.test(message) ? " " : ". ", ruleLink(/[a-z]+/i.exec(order)?.[0] ?? "orders", "See the rule")];
}
