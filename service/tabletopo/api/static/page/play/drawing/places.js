// What a finger's line may start from or end at. A finger is far less exact than the referee, so ends are moved there.
import { contains } from "../../map/geometry.js";
import { locate } from "../../map/paths.js";

/** @typedef {{id: string, rim: Point[], holds: (point: Point) => boolean}} Place */

const ON_EDGE_INCHES = 0.2;
const FINGER_PIXELS = 18;
const LEAST_REACH_INCHES = 1;

/** @type {(inchesPerPixel: number) => number} How far a finger may miss what it means. */
export const fingerReach = (inchesPerPixel) => Math.max(LEAST_REACH_INCHES, FINGER_PIXELS * inchesPerPixel);

/** @type {(id: string, rim: Point[], reach: number) => Place} */
const strip = (id, rim, reach) => ({ id, rim, holds: (point) => locate(rim, point).away <= reach });

/** @type {(board: {width: number, depth: number}) => Place[]} */
export function edgesOf({ width, depth }) {
  const corners = [
    [0, 0],
    [width, 0],
    [width, depth],
    [0, depth],
    [0, 0],
  ];
  const names = ["north", "east", "south", "west"];
  return names.map((name, index) => strip(name, corners.slice(index, index + 2), ON_EDGE_INCHES));
}

/** @type {(piece: Api["Piece"]) => Place} */
export const placeOfPiece = ({ id, outline }) => ({
  id,
  rim: [...outline, outline[0]],
  holds: (point) => contains(outline, point),
});

/** @type {(trail: Api["Trail"]) => Place} */
export const placeOfTrail = ({ id, path, width }) => strip(id, path, width / 2);

/** @type {(place: Place, point: Point) => number} */
export const gapTo = (place, point) => (place.holds(point) ? 0 : locate(place.rim, point).away);

/** @type {(places: Place[], point: Point, reach: number) => Place | undefined} Of two as near, the earlier. */
export function nearestPlace(places, point, reach) {
  const near = places.filter((place) => gapTo(place, point) <= reach);
  return near.sort((one, other) => gapTo(one, point) - gapTo(other, point))[0];
}

/** @type {(stroke: Point[], place: Place) => Point[]} The stroke, drawn on or cut back to end on a place's rim. */
export function endedAt(stroke, place) {
  const lastOutside = stroke.findLastIndex((point) => !place.holds(point));
  if (lastOutside < 0) return stroke;
  const arrival = stroke[lastOutside + 1] ?? stroke[lastOutside];
  return [...stroke.slice(0, Math.max(1, lastOutside)), locate(place.rim, arrival).at];
}

/** @type {(stroke: Point[], place: Place) => Point[]} */
export const begunAt = (stroke, place) => endedAt(stroke.toReversed(), place).toReversed();
