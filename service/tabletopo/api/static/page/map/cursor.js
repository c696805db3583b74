// The keyboard's finger: a cursor that taps and drags.
import { useRef, useState } from "preact/hooks";
import { moved } from "./geometry.js";

/** @type {Record<string, Point | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_STEP_INCHES = 6;

export const CURSOR_KEYS =
  "Arrow keys move the cursor an inch, or six with Shift. Enter taps. Space starts and ends a drag. Plus and minus zoom.";

/**
 * @param {Point} start
 * @param {object} map
 * @param {(at: Point) => Point} map.onBoard
 * @param {(at: Point) => void} map.follow
 * @param {(at: Point) => void} map.tap
 * @param {import("./gestures.js").Surface["grab"]} map.grab
 */
export function useCursor(start, { onBoard, follow, tap, grab }) {
  const [placed, place] = useState(/** @type {Point | null} */ (null));
  const drag = useRef(/** @type {import("./gestures.js").Drag | null | undefined} */ (null));
  const at = onBoard(placed ?? start);

  /** @type {(way: Point, inches: number) => void} */
  function step([east, south], inches) {
    const next = onBoard(moved(at, [east * inches, south * inches]));
    place(next);
    follow(next);
    drag.current?.move(next);
  }

  /** @param {string} key */
  function press(key) {
    if (drag.current) {
      drag.current.end(at);
      drag.current = null;
      return;
    }
    if (key === " ") drag.current = grab(at);
    if (drag.current) drag.current.move(at);
    else tap(at);
  }

  function cancel() {
    drag.current?.cancel();
    drag.current = null;
  }

  /** @param {KeyboardEvent} event Gives whether the key was one of the cursor's. */
  function takeKey({ key, shiftKey }) {
    const way = ARROWS[key];
    if (way) step(way, shiftKey ? LONG_STEP_INCHES : 1);
    else if (key === "Enter" || key === " ") press(key);
    else if (key === "Escape" && drag.current) cancel();
    else return false;
    return true;
  }

  return { at, place, cancel, takeKey };
}
