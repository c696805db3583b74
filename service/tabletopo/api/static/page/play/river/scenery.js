// The picture of a river: its ground, its flow, a scale along it, and its bridges.
import { bounds } from "../../map/geometry.js";
import { Label } from "../../map/overlay.js";
import { html } from "../../parts/html.js";
import { lengthOf, locate, pointAlong } from "../../map/paths.js";

const MARGIN_INCHES = 10;
const MARK_INCHES = 6;
const MOST_MARKS = 10;
const HALF_DECK_INCHES = 1.5;
const ABUTMENT_INCHES = 0.6;
const SHORE_INCHES = 0.9;

/** @param {Api["River"]} river One that was given no table is shown with some ground round it. */
export function boardOf({ board, path }) {
  const { east, south, north } = bounds(path);
  const isUpright = south - north > east;
  return board ?? { width: east + (isUpright ? MARGIN_INCHES : 0), depth: south + (isUpright ? 0 : MARGIN_INCHES) };
}

/**
 * @param {object} props
 * @param {{width: number, depth: number}} props.board
 * @param {{path: Point[], width: number, crossings: {at: Point}[], terrain: Point[][]}} props.river
 */
export function Scenery({ board, river: { path, width, crossings, terrain } }) {
  const length = lengthOf(path);
  const step = MARK_INCHES * Math.ceil(length / MARK_INCHES / MOST_MARKS);
  const marks = Array.from({ length: Math.floor(length / step + 0.5) }, (_, index) => index * step);
  const centre = path.join(" ");

  /** @param {number} along */
  function arrow(along) {
    const size = Math.max(width / 5, step / 14);
    const corners = [
      [-size, size],
      [0, 0],
      [-size, -size],
    ].map(([ahead, left]) => pointAlong(path, along + ahead, left));
    return html`<polyline class="river-arrow" points=${corners.join(" ")} />`;
  }

  /** @param {{at: Point}} crossing */
  function bridge({ at }) {
    const { along } = locate(path, at);
    const ends = [1, -1].map((side) => pointAlong(path, along, side * (width / 2 + ABUTMENT_INCHES))).join(" ");
    return html`
      <polyline class="river-bridge" points=${ends} stroke-width=${2 * HALF_DECK_INCHES} />
      <polyline class="river-planks" points=${ends} stroke-width=${2 * HALF_DECK_INCHES} />
    `;
  }

  return html`
    <svg width=${board.width} height=${board.depth}>
      <rect class="river-ground" width="100%" height="100%" />
      ${terrain.map((outline) => html`<polygon class="river-terrain" points=${outline.join(" ")} />`)}
      <polyline class="river-shore" points=${centre} stroke-width=${width + SHORE_INCHES} />
      <polyline class="river-water" points=${centre} stroke-width=${width} />
      <polyline class="river-deep" points=${centre} stroke-width=${0.6 * width} />
      ${marks.map((along) => arrow(along + 0.55 * step))}
      ${crossings.map(bridge)}
    </svg>
    <g class="river-scale">${marks.slice(1).map((along) => html`<${Label} at=${pointAlong(path, along)}>${along}<//>`)}</g>
  `;
}
