// Which part of a board a frame shows. Pixels count from the frame's top left corner.
import { clamp } from "./geometry.js";

/** @typedef {{zoom: number, centre: Point}} Aim A zoom of 1 shows the whole board. */

const MOST_PIXELS_PER_INCH = 60;
const LEAST_ZOOM_RANGE = 2;

export class Camera {
  /**
   * The aim is changed as little as keeps the board in the frame.
   * @param {{width: number, depth: number}} board
   * @param {{width: number, height: number}} frame
   * @param {Aim} aim
   */
  constructor(board, frame, aim) {
    const fitted = Math.min(frame.width / board.width, frame.height / board.depth);
    this.board = board;
    this.frame = frame;
    this.mostZoom = Math.max(LEAST_ZOOM_RANGE, MOST_PIXELS_PER_INCH / fitted);
    this.zoom = clamp(aim.zoom, 1, this.mostZoom);
    this.pixelsPerInch = fitted * this.zoom;
    this.width = frame.width / this.pixelsPerInch;
    this.depth = frame.height / this.pixelsPerInch;
    this.west = nearEdge(aim.centre[0], this.width, board.width);
    this.north = nearEdge(aim.centre[1], this.depth, board.depth);
    this.centre = [this.west + this.width / 2, this.north + this.depth / 2];
  }

  /** @param {Point} pixel */
  pointAt([x, y]) {
    return [this.west + x / this.pixelsPerInch, this.north + y / this.pixelsPerInch];
  }

  /** @param {Point} point */
  shows([x, y]) {
    return x >= this.west && x <= this.west + this.width && y >= this.north && y <= this.north + this.depth;
  }

  /**
   * The aim that zooms by a factor, and brings what is under one pixel under another.
   * @param {Point} from
   * @param {Point} to
   * @param {number} [factor]
   * @returns {Aim}
   */
  pulled(from, to, factor = 1) {
    const [x, y] = this.pointAt(from);
    const zoom = clamp(this.zoom * factor, 1, this.mostZoom);
    const pixelsPerInch = (this.pixelsPerInch * zoom) / this.zoom;
    const east = (this.frame.width / 2 - to[0]) / pixelsPerInch;
    const south = (this.frame.height / 2 - to[1]) / pixelsPerInch;
    return { zoom, centre: [x + east, y + south] };
  }
}

/** @type {(centre: number, shown: number, whole: number) => number} */
function nearEdge(centre, shown, whole) {
  if (shown >= whole) return (whole - shown) / 2;
  return clamp(centre - shown / 2, 0, whole - shown);
}
