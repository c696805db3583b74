// What lies under a finger.
import { contains } from "./geometry.js";
import { locate } from "./paths.js";

/** @typedef {Api["Piece"] | Api["Trail"]} Thing */
/** @typedef {{pieces: Api["Piece"][], trails: Api["Trail"][]}} Terrain */

const FINGER_PIXELS = 14;
const TRAIL_LAYER = 30;

/**
 * @param {Thing} thing
 * @returns {thing is Api["Piece"]}
 */
export const isPiece = (thing) => "kind" in thing;

/** @param {Thing} thing */
export const nameOf = (thing) => (isPiece(thing) ? thing.name : "Trail");

/** @type {(terrain: Terrain, id: string | null) => Thing | undefined} */
export const thingWithId = ({ pieces, trails }, id) => [...pieces, ...trails].find((thing) => thing.id === id);

/**
 * The topmost piece or trail at a point. Failing that, it is the nearest that a finger there would touch.
 * @param {Terrain} terrain
 * @param {Point} at
 * @param {number} inchesPerPixel
 * @returns {Thing | undefined}
 */
export function thingAt({ pieces, trails }, at, inchesPerPixel) {
  const touched = [...pieces, ...trails]
    .map((thing) => ({ thing, gap: gapTo(thing, at) }))
    .filter(({ gap }) => gap <= FINGER_PIXELS * inchesPerPixel);
  touched.sort((one, other) => one.gap - other.gap || layerOf(other.thing) - layerOf(one.thing));
  return touched[0]?.thing;
}

/** @type {(thing: Thing, at: Point) => number} */
function gapTo(thing, at) {
  if (!isPiece(thing)) return Math.max(0, locate(thing.path, at).away - thing.width / 2);
  return contains(thing.outline, at) ? 0 : locate([...thing.outline, thing.outline[0]], at).away;
}

/** @param {Thing} thing */
const layerOf = (thing) => (isPiece(thing) ? (thing.layer ?? 0) : TRAIL_LAYER);
