// Keeps the controls from moving under a finger, as answers add to what is shown above them.

const panel = /** @type {HTMLElement} */ (document.getElementById("ships"));
let lastPressed = "";

/** @param {EventTarget | null} target */
const keyOf = (target) =>
  /** @type {Element} */ (target).closest("[data-key]")?.getAttribute("data-key") ?? "";

// The first half of a double click may bring another control under the second.
panel.addEventListener(
  "click",
  (event) => {
    const key = keyOf(event.target);
    if (event.detail > 1 && key !== lastPressed) event.stopPropagation();
    else lastPressed = key;
  },
  { capture: true },
);

/** Where the field being typed in is, or else the control that was last pressed. */
function anchorTop() {
  const field = panel.querySelector("input:focus");
  const anchor = field ?? panel.querySelector(`[data-key="${CSS.escape(lastPressed)}"]`);
  return anchor?.getBoundingClientRect().top;
}

/** @type {(element: Element) => Element} */
function scrollerOf(element) {
  const scrolls = /auto|scroll/.test(getComputedStyle(element).overflowY);
  return scrolls || !element.parentElement ? element : scrollerOf(element.parentElement);
}

const openMenu = () => panel.querySelector(".menu");

/** @param {() => void} draw A list that it opens, or a form's next question, is brought into sight. */
export function steadily(draw) {
  const [before, asked] = [anchorTop(), openMenu()?.firstChild?.textContent];
  draw();
  const after = anchorTop();
  if (before !== undefined && after !== undefined) {
    scrollerOf(panel).scrollBy({ top: after - before, behavior: "instant" });
  }
  if (openMenu()?.firstChild?.textContent !== asked) {
    openMenu()?.scrollIntoView({ block: "nearest", behavior: "instant" });
  }
}
