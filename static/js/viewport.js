// Pan and zoom for an SVG, by mouse, wheel, touch, keyboard and buttons.

const DRAG_PX = 6;
const KEY_STEP_PX = 40;
const ZOOM_STEP = 1.35;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * Drives the viewBox of `svg`, which needs a size from CSS, `touch-action: none` and a tabindex.
 * `bounds` is {x, y, width, height} in the drawing's units, and may be replaced at any time.
 * `onTap(point, element)` is a click that was no drag, or Enter on whatever is at the centre.
 * Buttons inside `controls` act by `data-zoom="in|out|fit"`. CSS can read `--scale` (px a unit).
 */
export class Viewport {
  #pointers = new Map();
  #press = null;

  /**
   * @param {SVGSVGElement} svg
   * @param {{
   *   bounds: {x: number, y: number, width: number, height: number},
   *   maxScale?: number,
   *   controls?: Element,
   *   onTap?: (point: {x: number, y: number}, element: Element | null) => void,
   *   onChange?: (look: {x: number, y: number, scale: number}) => void,
   * }} options
   */
  constructor(svg, { bounds, maxScale = 3, controls, onTap = () => {}, onChange = () => {} }) {
    Object.assign(this, { svg, bounds, maxScale, onTap, onChange, x: 0, y: 0, scale: 1 });
    svg.addEventListener("pointerdown", (event) => this.#down(event));
    svg.addEventListener("pointermove", (event) => this.#move(event));
    svg.addEventListener("pointerup", (event) => this.#up(event));
    svg.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    svg.addEventListener("click", (event) => this.#click(event));
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    controls?.addEventListener("click", (event) => {
      this.#zoomCommand(event.target.closest("[data-zoom]")?.dataset.zoom);
    });
    new ResizeObserver(() => this.look({})).observe(svg);
  }

  /** Centres on x, y at a scale; whatever is left out stays as it is. */
  look({ x = this.x, y = this.y, scale = this.scale }) {
    const { width, height } = this.svg.getBoundingClientRect();
    if (!width || !height) return;
    const { bounds } = this;
    this.scale = this.#allowed(scale);
    this.x = clamp(x, bounds.x, bounds.x + bounds.width);
    this.y = clamp(y, bounds.y, bounds.y + bounds.height);
    const [across, down] = [width / this.scale, height / this.scale];
    this.svg.setAttribute("viewBox", `${this.x - across / 2} ${this.y - down / 2} ${across} ${down}`);
    this.svg.style.setProperty("--scale", this.scale.toFixed(2));
    this.onChange({ x: this.x, y: this.y, scale: this.scale });
  }

  fit(box = this.bounds) {
    this.look({ x: box.x + box.width / 2, y: box.y + box.height / 2, scale: this.#scaleFor(box) });
  }

  /** Pans to the point, unless it is already `margin` units inside the edges. */
  reveal({ x, y }, margin = 0) {
    const { width, height } = this.svg.viewBox.baseVal;
    const [across, down] = [Math.max(0, width / 2 - margin), Math.max(0, height / 2 - margin)];
    this.look({ x: clamp(this.x, x - across, x + across), y: clamp(this.y, y - down, y + down) });
  }

  /** Zooms, keeping the point `about` where it is on the screen. */
  zoom(factor, about = this) {
    const scale = this.#allowed(this.scale * factor);
    const kept = this.scale / scale;
    this.look({ x: about.x + (this.x - about.x) * kept, y: about.y + (this.y - about.y) * kept, scale });
  }

  /** The place in the drawing that is under a pointer. */
  pointAt({ clientX, clientY }) {
    const { left, top, width, height } = this.svg.getBoundingClientRect();
    return {
      x: this.x + (clientX - left - width / 2) / this.scale,
      y: this.y + (clientY - top - height / 2) / this.scale,
    };
  }

  #scaleFor(box) {
    const { width, height } = this.svg.getBoundingClientRect();
    return Math.min(width / box.width, height / box.height);
  }

  #allowed(scale) {
    return clamp(scale, 0.8 * this.#scaleFor(this.bounds), this.maxScale);
  }

  #pan(right, down) {
    this.look({ x: this.x + right / this.scale, y: this.y + down / this.scale });
  }

  #down(event) {
    if (event.button !== 0) return;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, event);
    this.#press = { event, dragged: this.#pointers.size > 1 };
    this.svg.setPointerCapture(event.pointerId);
  }

  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    this.#press.dragged ||= apart(event, this.#press.event) > DRAG_PX;
    if (!this.#press.dragged) return;
    this.#pointers.set(event.pointerId, event);
    const fingers = this.#pointers.size;
    this.#pan((last.clientX - event.clientX) / fingers, (last.clientY - event.clientY) / fingers);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== event);
    if (other && apart(last, other)) {
      this.zoom(apart(event, other) / apart(last, other), this.pointAt(midway(event, other)));
    }
  }

  #up(event) {
    this.#pointers.delete(event.pointerId);
  }

  // Acting on the click, not on the release, keeps a touch from also pressing what it brings up.
  #click(event) {
    if (this.#press && !this.#press.dragged) this.onTap(this.pointAt(event), this.#press.event.target);
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A touchpad's pinch arrives as a small wheel with the control key.
    this.zoom(Math.exp(-clamp(pixels * (event.ctrlKey ? 5 : 1), -200, 200) / 500), this.pointAt(event));
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const command = { "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key];
    if (event.key in ARROWS) {
      this.#pan(...ARROWS[event.key].map((way) => way * KEY_STEP_PX * (event.shiftKey ? 4 : 1)));
    } else if (command) {
      this.#zoomCommand(command);
    } else if (event.key === "Enter" && event.target === this.svg) {
      const { left, top, width, height } = this.svg.getBoundingClientRect();
      this.onTap({ x: this.x, y: this.y }, document.elementFromPoint(left + width / 2, top + height / 2));
    } else {
      return;
    }
    event.preventDefault();
  }

  #zoomCommand(command) {
    if (command === "fit") this.fit();
    else if (command) this.zoom(command === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
  }
}

function apart(one, other) {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}

function midway(one, other) {
  return { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2 };
}
