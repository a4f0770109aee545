// Keeps a melee readable. Counters and words keep their size as the table shrinks, so they meet.

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box In screen pixels. */
/** @typedef {[number, number]} Shift Pixels to the right and down. */

const STEP_PX = 7;
const FURTHEST_PX = 168;
const GAP_PX = 1;

/** Every shift that is tried, in rings from the nearest outwards. */
const RINGS = Array.from({ length: FURTHEST_PX / STEP_PX }, (_, ring) =>
  Array.from({ length: 24 }, (_, spoke) => {
    const [length, angle] = [(ring + 1) * STEP_PX, (spoke * Math.PI) / 12];
    return /** @type {Shift} */ ([length * Math.sin(angle), -length * Math.cos(angle)]);
  }),
);

/** @type {WeakMap<Element, Shift>} */
const shifts = new WeakMap();

/**
 * How far a counter is drawn from where its piece really is.
 * @param {Element} counter
 * @returns {Shift}
 */
export const shiftOf = (counter) => shifts.get(counter) ?? [0, 0];

/** @type {(one: Box, other: Box) => boolean} */
const meet = (one, other) =>
  one.left < other.right + GAP_PX &&
  other.left < one.right + GAP_PX &&
  one.top < other.bottom + GAP_PX &&
  other.top < one.bottom + GAP_PX;

/** @type {(box: Box, shift: Shift) => Box} */
const shifted = ({ left, right, top, bottom }, [x, y]) => ({
  left: left + x,
  right: right + x,
  top: top + y,
  bottom: bottom + y,
});

/** @type {(box: Box) => [number, number]} */
const middleOf = ({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2];

/** @type {(parent: Element, selector: string) => Box[]} */
const boxesIn = (parent, selector) =>
  [...parent.querySelectorAll(selector)].map((part) => part.getBoundingClientRect());

/**
 * A counter that would lie on another is drawn in the nearest clear place, on a line to its true
 * one. Which piece is picked makes no difference, so that nothing moves from under the finger.
 * @param {Element} layer
 */
export function spreadCounters(layer) {
  const counters = [...layer.querySelectorAll(".ship, .group")].map(measure);
  /** @type {Box[]} */
  const taken = [];
  const crowded = [];
  for (const counter of counters) {
    if (isClear(counter.boxes, [0, 0], taken)) {
      taken.push(...counter.boxes);
      draw(counter, [0, 0]);
    } else {
      crowded.push(counter);
    }
  }
  for (const counter of crowded) {
    const shift = nearestClear(counter.boxes, taken);
    taken.push(...counter.boxes.map((box) => shifted(box, shift)));
    draw(counter, shift);
  }
}

/**
 * The room that a counter takes at its true place, and the pixels in one unit of its drawing.
 * @param {Element} element
 */
function measure(element) {
  const halo = /** @type {SVGCircleElement} */ (element.querySelector(".halo"));
  const unit = unitOf(/** @type {Element} */ (element.querySelector(".sized")));
  const [x, y] = middleOf(halo.getBoundingClientRect());
  const [across, down] = /** @type {SVGGElement} */ (element).dataset.shift
    ?.split(" ")
    .map(Number) ?? [0, 0];
  const reach = Number(halo.dataset.hull) * unit;
  const hull = { left: x - reach, right: x + reach, top: y - reach, bottom: y + reach };
  const boxes = [hull, ...boxesIn(element, ".tag")].map((box) =>
    shifted(box, [-across * unit, -down * unit]),
  );
  return { element, unit, boxes };
}

/** @param {Element} sized */
function unitOf(sized) {
  const style = getComputedStyle(sized);
  return Number.parseFloat(style.scale) * Number(style.getPropertyValue("--scale") || 1);
}

/**
 * A target's bracket goes with its counter, or it would mark whatever lies at the true place.
 * @param {Element} table
 */
function moveBrackets(table) {
  for (const bracket of table.querySelectorAll(".bracket")) {
    const counter = table.querySelector(`[data-piece="${bracket.getAttribute("data-on")}"]`);
    const unit = unitOf(/** @type {Element} */ (bracket.parentElement));
    const shift = counter ? shiftOf(counter) : [0, 0];
    bracket.setAttribute("transform", `translate(${shift.map((pixels) => pixels / unit)})`);
  }
}

/** @type {(boxes: Box[], shift: Shift, taken: Box[]) => boolean} */
const isClear = (boxes, shift, taken) =>
  boxes.map((box) => shifted(box, shift)).every((box) => !taken.some((other) => meet(box, other)));

/**
 * Of the nearest clear places, the one furthest from the rest of the crowd.
 * @param {Box[]} boxes
 * @param {Box[]} taken
 * @returns {Shift}
 */
function nearestClear(boxes, taken) {
  const [x, y] = middleOf(boxes[0]);
  const others = taken.map(middleOf);
  /** @param {Shift} shift */
  const pressure = ([right, down]) =>
    others.reduce((sum, [ox, oy]) => sum + 1 / (1 + Math.hypot(x + right - ox, y + down - oy)), 0);
  for (const ring of RINGS) {
    const clear = ring.filter((shift) => isClear(boxes, shift, taken));
    if (clear.length)
      return clear.reduce((best, shift) => (pressure(shift) < pressure(best) ? shift : best));
  }
  return [0, 0];
}

/**
 * @param {{element: Element, unit: number}} counter
 * @param {Shift} shift
 */
function draw({ element, unit }, shift) {
  const offset = shift.map((pixels) => (pixels / unit).toFixed(1)).join(" ");
  shifts.set(element, shift);
  element.setAttribute("data-shift", offset);
  element.classList.toggle("aside", shift.some(Boolean));
  element.querySelector(".body")?.setAttribute("transform", `translate(${offset})`);
  element.querySelector(".tether")?.setAttribute("d", `M0 0 ${offset}`);
}

/**
 * Of words that meet, the first is kept. Any that meet one of `taken` are hidden too.
 * @param {Iterable<Element>} labels
 * @param {Box[]} taken
 */
export function hideCrowded(labels, taken = []) {
  const kept = [...taken];
  for (const { label, box } of [...labels].map((label) => ({
    label,
    box: label.getBoundingClientRect(),
  }))) {
    const crowded = kept.some((other) => meet(box, other));
    label.setAttribute("visibility", crowded ? "hidden" : "visible");
    if (!crowded) kept.push(box);
  }
}

/**
 * Takes the end points off the picked ship's hull, and the notes off each other and the names.
 * @param {Element} table
 */
export function thinNotes(table) {
  moveBrackets(table);
  const [hull] = boxesIn(table, ".piece.picked .hull > :last-child");
  const dots = [...table.querySelectorAll(".end-point")].map((dot) => ({
    dot,
    box: dot.getBoundingClientRect(),
  }));
  hideCrowded(table.querySelectorAll("#notes text"), boxesIn(table, ".piece .tag"));
  for (const { dot, box } of dots)
    dot.setAttribute("visibility", hull && meet(box, hull) ? "hidden" : "visible");
}
