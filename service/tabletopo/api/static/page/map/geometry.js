// Plane geometry, for what the page draws and picks. Rulings are the server's.

/** @type {(from: Point, to: Point) => number} */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @type {(from: Point, to: Point) => Point} */
export const offset = (from, to) => [to[0] - from[0], to[1] - from[1]];

/** @type {(point: Point, by: Point) => Point} */
export const moved = (point, by) => [point[0] + by[0], point[1] + by[1]];

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(inches: number) => number} */
export const tenths = (inches) => Math.round(10 * inches) / 10;

/** @param {Point[]} points */
export function bounds(points) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  return { west: Math.min(...xs), east: Math.max(...xs), north: Math.min(...ys), south: Math.max(...ys) };
}

/** @param {{outline?: Point[] | null, path?: Point[] | null}} shape A line's middle is on the line. */
export function middle({ outline, path }) {
  if (path) return path[Math.floor(path.length / 2)];
  const { west, east, north, south } = bounds(outline ?? []);
  return [(west + east) / 2, (north + south) / 2];
}

/** @type {(outline: Point[], point: Point) => boolean} */
export function contains(outline, [x, y]) {
  let isInside = false;
  outline.forEach(([fromX, fromY], index) => {
    const [toX, toY] = outline[(index + 1) % outline.length];
    const isLevel = fromY > y !== toY > y;
    if (isLevel && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX)) isInside = !isInside;
  });
  return isInside;
}
