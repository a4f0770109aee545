// Between the table, in MU with y running up, and the drawing, in tenths with y running down.

export const UNIT = 10;
export const BEARINGS = { F: 0, FS: 60, AS: 120, A: 180, AP: 240, FP: 300 };

export const drawn = ([x, y]) => ({ x: x * UNIT, y: -y * UNIT });
export const tabled = ({ x, y }) => [x / UNIT, -y / UNIT];
export const xy = ([x, y]) => `${(x * UNIT).toFixed(1)} ${(-y * UNIT).toFixed(1)}`;
export const moveTo = (point) => `translate(${xy(point)})`;
export const through = (...points) => `M${points.map(xy).join("L")}`;
export const pathOf = (legs) => (legs.length ? through(legs[0].start, ...legs.map(({ end }) => end)) : "");
export const apart = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
export const between = ([ax, ay], [bx, by], share) => [ax + (bx - ax) * share, ay + (by - ay) * share];
export const bearing = ([ax, ay], [bx, by]) => (Math.atan2(bx - ax, by - ay) * 180) / Math.PI;
export const written = (point) => point.map((value) => Number(value.toFixed(1))).join(", ");
export const least = (items, cost) => items.reduce((best, item) => (!best || cost(item) < cost(best) ? item : best), undefined);

export function out([x, y], degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return [x + length * Math.sin(angle), y + length * Math.cos(angle)];
}

/** A slice of a disc, clockwise between two bearings. */
export function sector(centre, from, to, reach) {
  const radius = reach * UNIT;
  return `${through(centre, out(centre, from, reach))}A${radius} ${radius} 0 0 1 ${xy(out(centre, to, reach))}Z`;
}

/** The drawing's box around some points, with a margin in MU. */
export function boxAround(points, margin) {
  const [xs, ys] = ["x", "y"].map((axis) => points.map((point) => drawn(point)[axis]));
  const [x, y] = [xs, ys].map((values) => Math.min(...values) - margin * UNIT);
  return { x, y, width: Math.max(...xs) + margin * UNIT - x, height: Math.max(...ys) + margin * UNIT - y };
}

/** The place and heading at a share of the way along some legs. */
export function along(legs, share) {
  let left = share * legs.reduce((sum, { start, end }) => sum + apart(start, end), 0);
  for (const { start, end, facing } of legs) {
    const length = apart(start, end);
    if (length && left <= length) return { at: between(start, end, left / length), facing };
    left -= length;
  }
  return { at: legs.at(-1).end, facing: legs.at(-1).facing };
}
