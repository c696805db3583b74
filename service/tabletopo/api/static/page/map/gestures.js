// Tells taps, drags, pans and pinches apart.
import { distance } from "./geometry.js";

/**
 * What a view does with a drag that it has taken.
 * @typedef {{move: (at: Point) => void, end: (at: Point) => void, cancel: () => void}} Drag
 */

/**
 * The map as gestures see it, in pixels.
 * @typedef {object} Surface
 * @property {(pixel: Point) => Point} pointAt The nearest point of the board.
 * @property {(at: Point) => void} tap
 * @property {(from: Point) => Drag | null | undefined} grab
 * @property {(from: Point, to: Point, factor?: number) => void} pull
 */

const TAP_PIXELS = 6;

export class Gestures {
  /** @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {Point | null} Where a lone finger came down, while it may still be a tap. */
  #start = null;
  /** @type {Drag | null | undefined} */
  #drag = null;

  /** @param {Surface} surface */
  constructor(surface) {
    this.surface = surface;
  }

  /** @type {(finger: number, pixel: Point) => void} */
  down(finger, pixel) {
    this.#fingers.set(finger, pixel);
    this.#start = this.#fingers.size === 1 ? pixel : null;
    this.#cancelDrag();
  }

  /** @type {(finger: number, pixel: Point) => void} */
  move(finger, pixel) {
    const before = this.#fingers.get(finger);
    if (!before) return;
    if (this.#start) {
      if (distance(this.#start, pixel) < TAP_PIXELS) return;
      this.#drag = this.surface.grab(this.surface.pointAt(this.#start));
      this.#start = null;
    }
    this.#fingers.set(finger, pixel);
    const other = [...this.#fingers].find(([id]) => id !== finger)?.[1];
    if (other) this.#pinch(other, before, pixel);
    else if (this.#drag) this.#drag.move(this.surface.pointAt(pixel));
    else this.surface.pull(before, pixel);
  }

  /** @type {(finger: number, pixel: Point) => void} */
  up(finger, pixel) {
    if (!this.#fingers.delete(finger)) return;
    if (this.#start) this.surface.tap(this.surface.pointAt(this.#start));
    this.#drag?.end(this.surface.pointAt(pixel));
    this.#start = null;
    this.#drag = null;
  }

  /** @param {number} finger */
  cancel(finger) {
    this.#fingers.delete(finger);
    this.#start = null;
    this.#cancelDrag();
  }

  /** @type {(still: Point, before: Point, after: Point) => void} */
  #pinch(still, before, after) {
    const halfway = (/** @type {Point} */ [x, y]) => [(x + still[0]) / 2, (y + still[1]) / 2];
    const factor = distance(still, after) / Math.max(1, distance(still, before));
    this.surface.pull(halfway(before), halfway(after), factor);
  }

  #cancelDrag() {
    this.#drag?.cancel();
    this.#drag = null;
  }
}
