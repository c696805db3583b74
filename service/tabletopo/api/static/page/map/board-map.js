// A board's picture that zooms and pans. Its taps, its drags and what is drawn over it are all in inches.
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../parts/buttons.js";
import { html } from "../parts/html.js";
import { Camera } from "./camera.js";
import { CURSOR_KEYS, useCursor } from "./cursor.js";
import { clamp, tenths } from "./geometry.js";
import { Gestures } from "./gestures.js";
import { BoardSize, InchesPerPixel, Pinned } from "./overlay.js";

const ZOOM_STEP = 1.6;
const WHEEL_PIXELS_TO_DOUBLE = 150;
const WHOLE_BOARD = { zoom: 1, centre: [0, 0] };

/**
 * @param {object} props
 * @param {{width: number, depth: number}} props.board
 * @param {Blob} [props.picture] The board's `map.svg` in the style `plain`.
 * @param {string} props.label
 * @param {(at: Point, inchesPerPixel: number) => void} [props.onTap]
 * @param {(from: Point, inchesPerPixel: number) => import("./gestures.js").Drag | null} [props.onDrag]
 *   Takes a drag, or leaves it to pan the map. While it is given, a finger on the map does not scroll the page.
 * @param {Children} [props.tools] Stands beside the zoom buttons.
 * @param {Children} [props.children] SVG to draw over the picture.
 */
export function BoardMap({ board, picture, label, onTap, onDrag, tools, children }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const [aim, setAim] = useState(WHOLE_BOARD);
  const frame = useSize(element);
  const camera = new Camera(board, frame, aim);
  const inchesPerPixel = 1 / camera.pixelsPerInch;
  const keysId = useId();
  useLayoutEffect(() => setAim(WHOLE_BOARD), [board.width, board.depth]);

  const onBoard = (/** @type {Point} */ [x, y]) => [tenths(clamp(x, 0, board.width)), tenths(clamp(y, 0, board.depth))];
  const zoomBy = (/** @type {number} */ factor) => setAim({ zoom: camera.zoom * factor, centre: camera.centre });

  /** @type {import("./gestures.js").Surface} */
  const surface = {
    pointAt: (pixel) => onBoard(camera.pointAt(pixel)),
    grab: (from) => onDrag?.(from, inchesPerPixel),
    pull: (from, to, factor) => setAim((now) => new Camera(board, frame, now).pulled(from, to, factor)),
    tap(at) {
      cursor.place(at);
      onTap?.(at, inchesPerPixel);
    },
  };
  const gestures = useMemo(() => new Gestures(surface), []);
  gestures.surface = surface;

  const follow = (/** @type {Point} */ at) => camera.shows(at) || setAim({ zoom: camera.zoom, centre: at });
  const cursor = useCursor([board.width / 2, board.depth / 2], { ...surface, onBoard, follow });

  /** @param {MouseEvent} event */
  function pixelOf({ clientX, clientY }) {
    const { left, top } = /** @type {HTMLElement} */ (element.current).getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @type {import("preact").JSX.DOMAttributes<HTMLElement>} */
  const listeners = {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      gestures.down(event.pointerId, pixelOf(event));
    },
    onPointerMove: (event) => gestures.move(event.pointerId, pixelOf(event)),
    onPointerUp: (event) => gestures.up(event.pointerId, pixelOf(event)),
    onPointerCancel: (event) => gestures.cancel(event.pointerId),
    onBlur: cursor.cancel,
    // A pinch on a trackpad comes as the wheel with Ctrl. The wheel alone is left to scroll the page.
    onWheel(event) {
      if (!event.ctrlKey) return;
      event.preventDefault();
      surface.pull(pixelOf(event), pixelOf(event), 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE));
    },
    onKeyDown(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "+" || event.key === "=") setAim({ zoom: camera.zoom * ZOOM_STEP, centre: cursor.at });
      else if (event.key === "-") zoomBy(1 / ZOOM_STEP);
      else if (!cursor.takeKey(event)) return;
      event.preventDefault();
    },
  };

  const isZoomed = camera.zoom > 1;
  return html`
    <div class="board-map">
      <div
        ref=${element} class="map-frame ${onDrag || isZoomed ? "holds-touch" : ""}"
        style=${{ aspectRatio: `${board.width} / ${board.depth}` }}
        role="application" tabindex="0" aria-label=${label} aria-describedby=${keysId} ...${listeners}
      >
        <${Picture} blob=${picture} camera=${camera} />
        <svg class="map-overlay" aria-hidden="true" viewBox="${camera.west} ${camera.north} ${camera.width} ${camera.depth}">
          <${InchesPerPixel.Provider} value=${inchesPerPixel}>
            <${BoardSize.Provider} value=${board}>${children}<//>
            <${Pinned} at=${cursor.at}><path class="map-cursor" d="M-14 0h10m8 0h10M0-14v10m0 8v10" /><//>
          <//>
        </svg>
        <span class="map-place" aria-live="polite">${cursor.at[0]} in east, ${cursor.at[1]} in south</span>
      </div>
      <small class="map-keys" id=${keysId}>${CURSOR_KEYS}</small>
      <div class="map-tools">
        ${tools}
        <div class="map-zoom">
          <${Button} repeats aria-label="Zoom out" disabled=${!isZoomed} onPress=${() => zoomBy(1 / ZOOM_STEP)}>−<//>
          <${Button} repeats aria-label="Zoom in" disabled=${camera.zoom >= camera.mostZoom} onPress=${() => zoomBy(ZOOM_STEP)}>+<//>
        </div>
      </div>
    </div>
  `;
}

/** @param {{blob?: Blob, camera: Camera}} props */
function Picture({ blob, camera: { board, west, north, pixelsPerInch } }) {
  const url = useMemo(() => blob && URL.createObjectURL(blob), [blob]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  // The picture runs on to whole inches.
  const style = {
    width: `${Math.ceil(board.width) * pixelsPerInch}px`,
    height: `${Math.ceil(board.depth) * pixelsPerInch}px`,
    transform: `translate(${-west * pixelsPerInch}px, ${-north * pixelsPerInch}px)`,
  };
  return url && html`<img class="map-picture" src=${url} alt="" draggable=${false} style=${style} />`;
}

/** @param {{current: HTMLElement | null}} element */
function useSize(element) {
  const [size, setSize] = useState({ width: 1, height: 1 });
  useLayoutEffect(() => {
    const measured = /** @type {HTMLElement} */ (element.current);
    function measure() {
      const { width, height } = measured.getBoundingClientRect();
      if (width > 0 && height > 0) setSize({ width, height });
    }
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(measured);
    return () => observer.disconnect();
  }, []);
  return size;
}
