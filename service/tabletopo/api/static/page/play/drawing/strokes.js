// From a finger's stroke to a path that a piece of terrain can follow.
import { useState } from "preact/hooks";
import { begunAt, endedAt, nearestPlace } from "./places.js";
import { lengthOf, onGrid, resampled, rounded } from "../../map/paths.js";

/** @typedef {import("./places.js").Place} Place */

const FINE_STEP_INCHES = 0.25;
const MOST_FINE_STEPS = 1000;
const LEAST_BEND_INCHES = 3;
/** A line that bends more tightly than its own width folds over itself. */
const BEND_IN_WIDTHS = 1.5;
/** Each becomes four points, and the server takes 500. */
const MOST_BENDS = 60;
/** A shorter stroke is a tap that slipped. */
const SHORTEST_STROKE_PIXELS = 14;

/** @type {(stroke: Point[]) => Point[]} A quick finger, or the keyboard, leaves points far apart. */
export const filledIn = (stroke) => resampled(stroke, Math.max(FINE_STEP_INCHES, lengthOf(stroke) / MOST_FINE_STEPS));

/** @type {(stroke: Point[], width: number) => Point[]} The stroke without its tremor. Its ends stay. */
export function smoothed(stroke, width) {
  const step = Math.max(LEAST_BEND_INCHES, BEND_IN_WIDTHS * width, lengthOf(stroke) / MOST_BENDS);
  return rounded(rounded(resampled(stroke, step))).map(onGrid);
}

/**
 * A line's centre, with each end on the place that it comes near, if any.
 * @param {Point[]} stroke
 * @param {{width: number, places: Place[], reach: number}} fit
 */
export function lineOf(stroke, { width, places, reach }) {
  let path = filledIn(stroke);
  const start = nearestPlace(places, path[0], reach);
  const end = nearestPlace(places, path[path.length - 1], reach);
  if (start) path = begunAt(path, start);
  if (end) path = endedAt(path, end);
  return { path: smoothed(path, width), ends: [start?.id, end?.id] };
}

/**
 * Gives the stroke that is being drawn, if any, and the map's `onDrag` that draws it.
 * @param {(stroke: Point[], inchesPerPixel: number) => void} onStroke
 * @param {(at: Point, inchesPerPixel: number) => void} onTap
 */
export function useStroke(onStroke, onTap) {
  const [stroke, setStroke] = useState(/** @type {Point[] | null} */ (null));

  /** @type {(from: Point, inchesPerPixel: number) => import("../../map/gestures.js").Drag} */
  function onDrag(from, inchesPerPixel) {
    let points = [from];
    return {
      move(at) {
        points = [...points, at];
        setStroke(points);
      },
      end(at) {
        points = [...points, at];
        setStroke(null);
        if (lengthOf(points) < SHORTEST_STROKE_PIXELS * inchesPerPixel) onTap(from, inchesPerPixel);
        else onStroke(points, inchesPerPixel);
      },
      cancel: () => setStroke(null),
    };
  }

  return { stroke, onDrag };
}
