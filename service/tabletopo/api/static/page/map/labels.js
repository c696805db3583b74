// The names of the pieces and the sides, as many as can be read at the present zoom.
import { useContext, useMemo } from "preact/hooks";
import { html } from "../parts/html.js";
import { bounds, clamp, middle } from "./geometry.js";
import { InchesPerPixel, Label } from "./overlay.js";

/** @typedef {{text: string, at: Point, halfWidth: number, halfHeight: number}} Box */
/** @typedef {Pick<Api["Layout"], "board" | "pieces" | "zones" | "objectives"> & {trails?: Api["Trail"][]}} Named */

// In rem, for the type of `.map-label`.
const LETTER_WIDTH = 0.42;
const LINE_HEIGHT = 1;
/** How many times wider than its piece a name may be, before it hides more than it tells. A wider one goes below. */
const MOST_OVERHANG = 1.7;
const SHARES_ALONG_A_LINE = [0.3, 0.7, 0.5];

/** @type {((piece: Api["Piece"]) => string)[]} The fullest comes first. */
const WORDINGS_WITH_IDS = [({ name, id }) => `${name} ${id}`, ({ name }) => name, ({ id }) => id];
/** @type {typeof WORDINGS_WITH_IDS} */
const PLAIN_WORDINGS = [({ name }) => name];

/** @param {{layout: Named, withIds?: boolean}} props With ids, trails are labelled too. */
export function PieceLabels({ layout, withIds = false }) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize) * useContext(InchesPerPixel);
  const shown = useMemo(() => arranged(layout, rem, withIds), [layout, rem, withIds]);
  return shown.map(({ text, at }) => html`<${Label} at=${at}>${text}<//>`);
}

/**
 * @param {Named} layout
 * @param {number} rem In inches of the board.
 * @param {boolean} withIds
 */
function arranged({ board, pieces, trails = [], zones, objectives }, rem, withIds) {
  /** @type {(text: string, at: Point) => Box} */
  function boxOf(text, [x, y]) {
    const halfWidth = ((text.length + 1) * LETTER_WIDTH * rem) / 2;
    const halfHeight = (LINE_HEIGHT * rem) / 2;
    const at = [clamp(x, halfWidth, board.width - halfWidth), clamp(y, halfHeight, board.depth - halfHeight)];
    return { text, at, halfWidth, halfHeight };
  }

  const shown = zones.flatMap(({ side }) => (side ? boxOf(side.toUpperCase(), middleOfEdge(board, side)) : []));
  const markers = (objectives ?? []).map(({ at }) => boxOf("0", at));
  const isClear = (/** @type {Box} */ box) => ![...shown, ...markers].some((other) => overlap(box, other));

  /** @type {(piece: Api["Piece"], text: string) => Box | undefined} */
  function roomFor(piece, text) {
    const { west, east, south } = bounds(piece.outline);
    const fits = (/** @type {Box} */ box) => piece.path || 2 * box.halfWidth <= MOST_OVERHANG * (east - west);
    const onIt = placesOn(piece, LINE_HEIGHT * rem).map((at) => boxOf(text, at));
    const below = boxOf(text, [(west + east) / 2, south + (LINE_HEIGHT * rem) / 2]);
    const isBare = !piece.path && !pieces.some((other) => other !== piece && covers(below, other));
    return [...onIt.filter(fits), ...(isBare ? [below] : [])].find(isClear);
  }

  // A band lies round another piece, whose name its own would cover.
  const unnamed = new Set(pieces.filter(({ path, anchor }) => path || !anchor));
  for (const wording of withIds ? WORDINGS_WITH_IDS : PLAIN_WORDINGS) {
    for (const piece of unnamed) {
      const box = roomFor(piece, wording(piece));
      if (!box) continue;
      shown.push(box);
      unnamed.delete(piece);
    }
  }
  for (const { id, path } of withIds ? trails : []) {
    const boxes = placesAlong(path).map((at) => boxOf(id, at));
    const box = boxes.find(isClear);
    if (box) shown.push(box);
  }
  return shown;
}

/** @type {(piece: Api["Piece"], lineHeight: number) => Point[]} The best place for its name comes first. */
function placesOn(piece, lineHeight) {
  if (piece.path) return placesAlong(piece.path);
  const [x, y] = middle(piece);
  return [y, y + lineHeight, y - lineHeight].map((level) => [x, level]);
}

/** @type {(path: Point[]) => Point[]} A line's crossing is most often at its middle, so that comes last. */
const placesAlong = (path) => SHARES_ALONG_A_LINE.map((share) => path[Math.floor(share * path.length)]);

/** @type {(board: Api["Board"], side: Api["Edge"]) => Point} */
function middleOfEdge({ width, depth }, side) {
  return { north: [width / 2, 0], south: [width / 2, depth], west: [0, depth / 2], east: [width, depth / 2] }[side];
}

/** @type {(one: Box, other: Box) => boolean} */
function overlap(one, other) {
  const isLevel = Math.abs(one.at[1] - other.at[1]) < one.halfHeight + other.halfHeight;
  return isLevel && Math.abs(one.at[0] - other.at[0]) < one.halfWidth + other.halfWidth;
}

/** @type {(box: Box, piece: Api["Piece"]) => boolean} */
function covers({ at: [x, y], halfWidth, halfHeight }, { outline }) {
  const { west, east, north, south } = bounds(outline);
  return x + halfWidth > west && x - halfWidth < east && y + halfHeight > north && y - halfHeight < south;
}
