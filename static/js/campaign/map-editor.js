// The map editor's zoom, and picking a hex to open or to move a system to. Each pick and each
// change loads the page again, so the view is remembered.

import { thisTab } from "../desk/shelf.js";
import { fieldsIn, isTyped } from "../typing.js";
import { Viewport } from "../viewport.js";

const READABLE_SCALE = 0.45;
const DETAIL_SCALE = 0.8;
const MARGIN = 110;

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

/**
 * Any other form leaves this hex, and would drop what was typed for it.
 * @param {HTMLFormElement} form
 */
function guardTyping(form) {
  document.addEventListener("submit", (event) => {
    const isLosing = event.target !== form && fieldsIn(form).some(isTyped);
    if (isLosing && !confirm("Your changes to this system are not saved. Go on without them?")) {
      event.preventDefault();
    }
  });
}

const frame = document.getElementById("map");
const pickButton = document.getElementById("pick");
const systemForm = document.querySelector("#system form");
if (frame) startMap(frame);
if (pickButton) startMoving(pickButton);
if (systemForm instanceof HTMLFormElement) guardTyping(systemForm);
