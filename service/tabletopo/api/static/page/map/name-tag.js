// The name of a token: just above or below it, and never off the board.
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { html } from "../parts/html.js";
import { clamp } from "./geometry.js";
import { BoardSize, InchesPerPixel, Pinned } from "./overlay.js";

/** From the middle of the token to the nearer edge of its name. */
const GAP_PIXELS = 12;
/** From the name to the edge of the board. */
const MARGIN_PIXELS = 3;

/** @param {{at: Point, text: string, isBelow: boolean}} props */
export function NameTag({ at: [x, y], text, isBelow }) {
  const board = useContext(BoardSize);
  const inchesPerPixel = useContext(InchesPerPixel);
  const element = useRef(/** @type {SVGTextElement | null} */ (null));
  const [pixels, setPixels] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => setPixels(/** @type {SVGTextElement} */ (element.current).getBBox()), [text, inchesPerPixel]);

  const away = (GAP_PIXELS + pixels.height / 2) * inchesPerPixel;
  const halfWidth = (MARGIN_PIXELS + pixels.width / 2) * inchesPerPixel;
  const halfHeight = (MARGIN_PIXELS + pixels.height / 2) * inchesPerPixel;
  const east = clamp(x, halfWidth, board.width - halfWidth);
  const south = clamp(isBelow ? y + away : y - away, halfHeight, board.depth - halfHeight);
  return html`<${Pinned} at=${[east, south]}><text ref=${element} class="map-label">${text}</text><//>`;
}
