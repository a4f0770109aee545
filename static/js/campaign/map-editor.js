// The map editor's zoom, and picking a hex to open or to move a system to. Each pick and each
// change loads the page again, so the view is remembered.

import { thisTab } from "../desk/shelf.js";
import { Viewport } from "../viewport.js";

const READABLE_SCALE = 0.6;
const DETAIL_SCALE = 0.8;
const MARGIN = 40;

/** @param {HTMLElement} frame */
function startMap(frame) {
  const svg = /** @type {SVGSVGElement} */ (frame.querySelector("svg"));
  const controls = /** @type {HTMLElement} */ (document.getElementById("zoom"));
  const { width, height } = svg.viewBox.baseVal;
  const chosen = /** @type {SVGGraphicsElement | null} */ (svg.querySelector(".chosen"));
  const last = thisTab.get("view");
  svg.tabIndex = 0;
  svg.role = "application";
  svg.ariaLabel =
    "Star map. Arrow keys pan, plus and minus zoom, and Enter picks the hex at the centre.";
  controls.hidden = false;
  // A drag that ends on a hex must not follow its link.
  svg.addEventListener("click", (event) => event.preventDefault());
  svg.addEventListener("dragstart", (event) => event.preventDefault());

  const viewport = new Viewport(svg, {
    bounds: { x: 0, y: 0, width, height },
    controls,
    onTap: (_, element) => pick(element?.closest("[data-hex]")?.getAttribute("data-hex")),
    onChange: (look) => {
      frame.classList.toggle("remote", look.scale < DETAIL_SCALE);
      thisTab.set("view", look);
    },
  });
  viewport.fit();
  viewport.look(last ?? { scale: Math.max(viewport.scale, READABLE_SCALE) });
  if (chosen) {
    const box = chosen.getBBox();
    viewport.reveal({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, MARGIN);
  }
}

/** @param {string | null | undefined} hex */
function pick(hex) {
  if (!hex) return;
  const isMoving = document.getElementById("pick")?.ariaPressed === "true";
  const form = /** @type {HTMLFormElement} */ (document.getElementById(isMoving ? "move" : "open"));
  /** @type {HTMLInputElement} */ (form.elements.namedItem(isMoving ? "to" : "hex")).value = hex;
  form.requestSubmit();
}

/** @param {HTMLElement} button */
function startMoving(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    const isMoving = button.ariaPressed !== "true";
    button.ariaPressed = String(isMoving);
    button.textContent = isMoving ? "Pick an empty hex, or cancel" : (button.dataset.idle ?? "");
  });
}

/** The page has several forms, and sending one would drop what was typed in another. */
function guardTyping() {
  /** @type {Set<Element>} */
  const unsaved = new Set();
  document.addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.closest("#starts, #system form:not(#move)");
    if (form) unsaved.add(form);
  });
  document.addEventListener("submit", (event) => {
    const isLosing = [...unsaved].some((form) => form !== event.target);
    if (
      isLosing &&
      !confirm("You have changes on this page that are not saved. Go on without them?")
    ) {
      event.preventDefault();
    }
  });
}

const frame = document.getElementById("map");
const pickButton = document.getElementById("pick");
if (frame) startMap(frame);
if (pickButton) startMoving(pickButton);
guardTyping();
