// Places beside the river, as the server counts them: inches from its upstream end, on a bank as seen facing downstream.
import { clamp, distance, tenths } from "../../map/geometry.js";
import { lengthOf, locate, pointAlong } from "../../map/paths.js";

/** @typedef {{along: number, bank: Api["Bank"]}} Spot */

/** @type {(river: Api["River"], at: Point) => Spot} */
export function spotAt({ path }, at) {
  const { along, isLeft } = locate(path, at);
  return { along: Math.min(tenths(along), Math.floor(10 * lengthOf(path)) / 10), bank: isLeft ? "left" : "right" };
}

/** @type {(river: Api["River"], spot: Spot, base: number) => Point} The middle of a base that touches the bank. */
export const beside = ({ path, width }, { along, bank }, base) =>
  pointAlong(path, along, ((bank === "left" ? 1 : -1) * (width + base)) / 2);

/**
 * The place nearest to a point at which a fighter may land, as it is drawn and as the server is told of it.
 * @param {Api["River"]} river
 * @param {Api["Fighter"]} fighter
 * @param {Point} point
 * @returns {{point: Point, place: Spot | {at: Point}}}
 */
export function nearestLanding(river, { landing, base }, point) {
  const { along } = spotAt(river, point);
  const onBanks = (landing?.stretches ?? []).map(({ bank, start, end }) => {
    const place = { along: clamp(along, start, end), bank };
    return { point: beside(river, place, base), place };
  });
  const onCrossings = (landing?.crossings ?? []).map(({ at }) => ({ point: at, place: { at } }));
  const landings = [...onBanks, ...onCrossings];
  landings.sort((one, other) => distance(one.point, point) - distance(other.point, point));
  return landings[0];
}
