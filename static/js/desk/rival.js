// Orders that came by mail or from another client while the player was writing these.

import { button, byId, html, redraw } from "./dom.js";
import { orders } from "./orders.js";
import { amend, withLine } from "./writing.js";

let shown = null;

export function drawRival() {
  if (shown === orders.rival) return;
  shown = orders.rival;
  if (!shown) return redraw(byId("rival"));
  const theirs = linesOf(shown.text);
  const base = linesOf(orders.saved);
  const onlyMine = (mine) => mine.filter((line) => !theirs.includes(line) && !base.includes(line));
  const stillWanted = (mine) => theirs.filter((line) => mine.includes(line) || !base.includes(line));
  redraw(byId("rival"), html("div", { class: "notice warning stack" },
    html("p", {}, "What you wrote here is not saved, because these orders were given somewhere else meanwhile:"),
    html("pre", {}, shown.text.trim() || "(no orders)"),
    html("div", { class: "actions" },
      choice("Keep both", "Your changes were added.", (mine) => onlyMine(mine).reduce(withLine, stillWanted(mine))),
      choice("Keep mine", "Saved in place of the others.", (mine) => mine),
      choice("Take these", "These replace what you wrote.", () => theirs))));
  byId("rival").scrollIntoView({ block: "nearest" });
}

const linesOf = (text) => (text.trim() ? text.trimEnd().split(/\r\n?|\n/) : []);

function choice(label, summary, rewrite) {
  return button(label, () => {
    orders.overrule();
    drawRival();
    amend(summary, rewrite);
  });
}
