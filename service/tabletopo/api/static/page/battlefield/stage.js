// The map, with all that the panels draw on it and the taps and drags that it takes for them.
import { useState } from "preact/hooks";
import { BoardMap } from "../map/board-map.js";
import { distance, middle, offset } from "../map/geometry.js";
import { PieceLabels } from "../map/labels.js";
import { Objectives, Pinned, Shape, Zones } from "../map/overlay.js";
import { isPiece, thingAt } from "../map/picking.js";
import { html } from "../parts/html.js";
import { toast } from "../parts/toasts.js";
import { isLocked } from "./editing.js";
import { Model, Shading } from "./shading.js";

/** @typedef {(from: Point, inchesPerPixel: number) => import("../map/gestures.js").Drag | null} Grab */

const FINGER_PIXELS = 24;
const PADLOCK = "M-6-1h12v9h-12zM-3.5-1v-3a3.5 3.5 0 0 1 7 0v3h-1.6v-3a1.9 1.9 0 0 0-3.8 0v3z";

/**
 * @param {object} props
 * @param {import("./loading.js").Painted} props.painted
 * @param {string} props.panel
 * @param {import("../map/picking.js").Thing} [props.chosen]
 * @param {(id: string | null) => void} props.choose
 * @param {import("./editing.js").Editing} props.editing
 * @param {import("./measuring.js").Measuring} props.measuring
 * @param {boolean} props.isCurrent A board that is out of date can be looked at, but not changed.
 * @param {Children} props.tools
 */
export function Stage({ painted: { layout, picture }, panel, chosen, choose, editing, measuring, isCurrent, tools }) {
  const [carried, setCarried] = useState(/** @type {{piece: Api["Piece"], by: Point} | null} */ (null));
  const [carriedModel, setCarriedModel] = useState(/** @type {Point | null} */ (null));
  const isMeasuring = panel === "measure";

  /** @type {(at: Point, inchesPerPixel: number) => void} */
  function tap(at, inchesPerPixel) {
    if (isMeasuring) measuring.place(at);
    else choose(thingAt(layout, at, inchesPerPixel)?.id ?? null);
  }

  /** @type {Grab} */
  function grabPiece(from, inchesPerPixel) {
    const piece = thingAt({ pieces: layout.pieces, trails: [] }, from, inchesPerPixel);
    if (!piece || !isPiece(piece) || editing.pending) return null;
    choose(piece.id);
    if (isLocked(piece.id)) {
      toast("That piece is locked.");
      return null;
    }
    // By whole inches, so that a piece which stood on the grid still does.
    const stepTo = (/** @type {Point} */ at) => offset(from, at).map(Math.round);
    return {
      move: (at) => setCarried({ piece, by: stepTo(at) }),
      cancel: () => setCarried(null),
      async end(at) {
        const by = stepTo(at);
        if (by.some(Boolean)) await editing.make({ type: "move", piece: piece.id, by });
        setCarried(null);
      },
    };
  }

  /** @type {Grab} */
  function grabModel(from, inchesPerPixel) {
    const reach = measuring.diameter / 2 + FINGER_PIXELS * inchesPerPixel;
    if (!measuring.at || distance(measuring.at, from) > reach) return null;
    return {
      move: setCarriedModel,
      cancel: () => setCarriedModel(null),
      end(at) {
        measuring.place(at);
        setCarriedModel(null);
      },
    };
  }

  // Until a piece has been asked about, a finger on the map scrolls the page.
  const takesDrags = isMeasuring || panel === "pieces" || matchMedia("(pointer: fine)").matches;
  const grab = isMeasuring ? grabModel : grabPiece;
  const names = new Set(layout.pieces.map(({ name }) => name));
  return html`
    <${BoardMap} board=${layout.board} picture=${picture} label="The map, with ${[...names].join(", ") || "no pieces"}"
      onTap=${isCurrent ? tap : undefined} onDrag=${isCurrent && takesDrags ? grab : undefined} tools=${tools}>
      ${isMeasuring && html`<${Shading} board=${layout.board} measuring=${measuring} />`}
      <${Zones} zones=${layout.zones} />
      ${panel === "pieces" && chosen && html`<${Shape} of=${chosen} look="chosen" />`}
      ${carried && html`<g transform="translate(${carried.by.join(" ")})"><${Shape} of=${carried.piece} /></g>`}
      <${Objectives} objectives=${layout.objectives ?? []} />
      <${PieceLabels} layout=${layout} />
      ${layout.pieces.filter(({ id }) => isLocked(id)).map(padlockOn)}
      ${isMeasuring && measuring.at && html`<${Model} at=${carriedModel ?? measuring.at} diameter=${measuring.diameter} />`}
    <//>
  `;
}

/** @param {Api["Piece"]} piece It stands above the piece's name. */
const padlockOn = (piece) =>
  html`<${Pinned} at=${middle(piece)}><path class="battlefield-lock" transform="translate(0 -16)" d=${PADLOCK} /><//>`;
