// For a battle's boards: what the player did not do themselves, above the sheets.

import { button, byId, html, redraw } from "./dom.js";

const CALLED_OFF = "This battle was called off, and counts for nothing.";
let shown = "";

/**
 * News that has been put away stays away until there is more.
 * @param {{called_off: boolean, computer_moves: {reason: string, text: string}[]} | null} status
 */
export function drawStandIns(status) {
  const moves = status?.computer_moves ?? [];
  const news = status?.called_off ? CALLED_OFF : moves.map(({ text }) => text).join(" ");
  if (news === shown) return;
  shown = news;
  const asked =
    moves.length > 0 &&
    moves.every(({ reason }) => ["auto", "consulted", "handed_over"].includes(reason));
  const putAway = button("×", () => redraw(byId("stand-ins")), {
    class: "button small quiet",
    "aria-label": "Dismiss",
  });
  const notice = html(
    "p",
    { class: `notice ${asked ? "info" : "warning"}` },
    html("span", {}, news),
    putAway,
  );
  redraw(byId("stand-ins"), news && notice);
}
