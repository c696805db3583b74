// Measuring along a path.
import { clamp, distance, moved, offset } from "./geometry.js";

/** @type {(path: Point[]) => Point[][]} */
const legsOf = (path) => path.slice(1).map((to, index) => [path[index], to]);

/** @type {(from: Point, to: Point, share: number) => Point} */
export const between = (from, to, share) =>
  moved(
    from,
    offset(from, to).map((inches) => share * inches),
  );

/** @type {(path: Point[]) => number} */
export const lengthOf = (path) => legsOf(path).reduce((sum, [from, to]) => sum + distance(from, to), 0);

/** @type {(point: Point) => Point} The server keeps hundredths of an inch. */
export const onGrid = (point) => point.map((inches) => Math.round(100 * inches) / 100);

/**
 * The point so many inches along a path, and so many to the left of it as one goes.
 * @param {Point[]} path
 * @param {number} along
 * @param {number} [toTheLeft]
 */
export function pointAlong(path, along, toTheLeft = 0) {
  const legs = legsOf(path).filter(([from, to]) => distance(from, to) > 0);
  let rest = Math.max(0, along);
  for (const [index, [from, to]] of legs.entries()) {
    const length = distance(from, to);
    if (rest <= length || index === legs.length - 1) {
      const [east, south] = offset(from, to).map((inches) => (inches * toTheLeft) / length);
      return moved(between(from, to, Math.min(1, rest / length)), [south, -east]);
    }
    rest -= length;
  }
  return path[0];
}

/**
 * Where a path comes nearest to a point.
 * @param {Point[]} path
 * @param {Point} point
 */
export function locate(path, point) {
  let nearest = { at: path[0], along: 0, away: Infinity, isLeft: true };
  let passed = 0;
  for (const [from, to] of legsOf(path)) {
    const length = distance(from, to);
    const [legX, legY] = offset(from, to);
    const [pointX, pointY] = offset(from, point);
    const share = clamp((legX * pointX + legY * pointY) / (length * length || 1), 0, 1);
    const at = between(from, to, share);
    const away = distance(at, point);
    if (away < nearest.away)
      nearest = { at, along: passed + share * length, away, isLeft: legY * pointX >= legX * pointY };
    passed += length;
  }
  return nearest;
}

/**
 * Points at even steps from one distance along a path to another, which may be behind it.
 * @param {Point[]} path
 * @param {number} step The most inches between two.
 */
export function resampled(path, step, start = 0, end = lengthOf(path)) {
  const steps = Math.max(1, Math.ceil(Math.abs(end - start) / step));
  return Array.from({ length: steps + 1 }, (_, index) => pointAlong(path, start + ((end - start) * index) / steps));
}

/** @type {(path: Point[]) => Point[]} The path with its corners cut, and its ends where they were. */
export function rounded(path) {
  const cuts = legsOf(path).flatMap(([from, to]) => [between(from, to, 1 / 4), between(from, to, 3 / 4)]);
  return [path[0], ...cuts.slice(1, -1), path[path.length - 1]];
}
