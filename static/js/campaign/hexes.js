// Where hexes are drawn: columns run straight down, and even ones sit half a hex lower.

export const RADIUS = 50;
const ACROSS = 1.5 * RADIUS;
const DOWN = Math.sqrt(3) * RADIUS;

const hexAt = (column, row) => [column, row].map((n) => String(n).padStart(2, "0")).join("");

export function centre(hex) {
  const [column, row] = [Number(hex.slice(0, 2)), Number(hex.slice(2))];
  return { x: column * ACROSS, y: (row + (column % 2 ? 0 : 0.5)) * DOWN };
}

export function boundsOf({ width, height }) {
  return { x: 0, y: 0, width: (width + 1) * ACROSS, height: (height + 1.5) * DOWN };
}

/** The chart's hexes that touch the box, and a few beyond. */
export function hexesIn(box, { width, height }) {
  const span = (start, length, step, last) => {
    const [from, to] = [Math.max(1, Math.floor(start / step) - 1), Math.min(last, Math.ceil((start + length) / step))];
    return Array.from({ length: to - from + 1 }, (_, n) => from + n);
  };
  return span(box.x, box.width, ACROSS, width).flatMap((column) =>
    span(box.y, box.height, DOWN, height).map((row) => hexAt(column, row)));
}

/** The hex of the chart that holds the point, if one does. */
export function hexUnder({ x, y }, { width, height }) {
  const away = (hex) => Math.hypot(centre(hex).x - x, centre(hex).y - y);
  const near = [Math.floor(x / ACROSS), Math.ceil(x / ACROSS)]
    .map((column) => [column, Math.round(y / DOWN - (column % 2 ? 0 : 0.5))])
    .filter(([column, row]) => column >= 1 && column <= width && row >= 1 && row <= height)
    .map(([column, row]) => hexAt(column, row));
  return near.sort((a, b) => away(a) - away(b)).find((hex) => away(hex) <= RADIUS);
}

function corners({ x, y }, radius) {
  return [0, 1, 2, 3, 4, 5].map((n) => {
    const angle = (n * Math.PI) / 3;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)].map((v) => v.toFixed(1)).join(" ");
  });
}

export const outline = (hex, radius = RADIUS) => `M${corners(centre(hex), radius).join("L")}Z`;

/** A path round the outside of a set of hexes. */
export function border(hexes) {
  const edges = new Map();
  for (const hex of hexes) {
    corners(centre(hex), RADIUS).forEach((corner, n, all) => {
      const edge = [corner, all[(n + 1) % 6]].sort().join("L");
      edges.set(edge, !edges.has(edge));
    });
  }
  return [...edges].map(([edge, outer]) => (outer ? `M${edge}` : "")).join("");
}

export function boxAround(hexes, margin) {
  const [xs, ys] = ["x", "y"].map((axis) => hexes.map((hex) => centre(hex)[axis]));
  const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
}
