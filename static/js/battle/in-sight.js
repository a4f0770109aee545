// On a small screen, a piece that is picked brings its name and its first controls into sight.

const ROOM_REM = 12.5; // from the top of the name to the foot of the helm's buttons

/** @type {string | null} */
let shown = null;

/**
 * The controls come later than the name, so room is made for them at once: nothing then moves
 * under a finger.
 * @param {string | null} picked
 */
export function bringIntoSight(picked) {
  const name = document.querySelector("#ships:not([hidden]) .in-hand");
  const isNew = picked !== shown;
  shown = name ? picked : null;
  // While a turn plays, the name of the ship that was put down is still there.
  if (!(name && picked && isNew)) return;
  const [sheets, tabs, bar] = [".sheets", ".desk .tabs", ".helm"].map(
    (part) => /** @type {Element} */ (document.querySelector(part)),
  );
  const pageScrolls = getComputedStyle(bar).position === "fixed";
  const floor = pageScrolls
    ? bar.getBoundingClientRect().top
    : sheets.getBoundingClientRect().bottom;
  const room = ROOM_REM * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const { top } = name.getBoundingClientRect();
  const stuck = [...document.querySelectorAll(".table-top, .coach, .desk .tabs")];
  const ceiling = pageScrolls
    ? stuck.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0)
    : tabs.getBoundingClientRect().bottom;
  const wanted = Math.min(top - ceiling, Math.max(0, top + room - floor));
  (pageScrolls ? window : sheets).scrollBy({ top: wanted, behavior: "instant" });
}
