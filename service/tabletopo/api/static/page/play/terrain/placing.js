// The tool that places a piece: an area by a tap, and a line by a tap or a stroke.
import { middle } from "../../map/geometry.js";
import { Button } from "../../parts/buttons.js";
import { NumberField, Segments, Select } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { locate, onGrid } from "../../map/paths.js";
import { edgesOf, placeOfPiece } from "../drawing/places.js";
import { lineOf } from "../drawing/strokes.js";
import { inches, numberIn } from "../typed.js";
import { crossingOptions, kindOf, pieceCalled } from "./turn.js";

/** @typedef {import("./turn.js").Turn} Turn */

const TURN_RADIANS = Math.PI / 6;
/** A line that may end anywhere is drawn to an edge only from this near. */
const FREE_END_REACH = 1;
const ENDS = {
  twoEdges: "from one edge to another",
  anyEdges: "from edge to edge",
  oneEdge: "inwards from an edge",
  free: "anywhere",
};

/** @param {{kind?: string | null, variant?: string | null}} form */
const idOf = ({ kind, variant }) => `${kind}/${variant ?? ""}`;

/** @param {Turn} turn */
function chosen({ state, draft, features }) {
  const due = /** @type {Api["DuePiece"]} */ (state.due);
  const form = due.forms.find((each) => idOf(each) === draft.form) ?? due.forms[0];
  const feature = form && features.get(form.kind);
  return { due, form, feature, line: feature?.line };
}

/** @type {import("./turn.js").Tool} */
export const placing = {
  hint(turn) {
    const { due, form, feature, line } = chosen(turn);
    if (!form) return "Nothing is left that this roll could place.";
    const source = pieceCalled(turn.state, due.anchor);
    if (feature?.band) return `${form.name}: tap the piece that it should surround.`;
    if (!line) return `${form.name}: tap the map where it should stand.`;
    const course = source ? `from the ${source.name.toLowerCase()} to an edge` : ENDS[line.ends];
    return `${form.name}: draw it ${course}, or tap a point on its way.`;
  },

  action(turn) {
    const { shape, length, width } = turn.draft;
    const { form, line } = chosen(turn);
    if (!shape || !form) return null;
    const measures = line && { width: numberIn(width) ?? shape.width, length: shape.at ? numberIn(length) : undefined };
    return { ...shape, ...measures, type: "place", kind: form.kind, variant: form.variant };
  },

  tap(turn, at, reach) {
    const { path, width } = turn.added?.piece ?? {};
    const nearest = path && locate(path, at);
    const isOnTheLine = nearest && nearest.away <= Math.max(reach / 2, (width ?? 0) / 2);
    if (isOnTheLine && canMoveCrossing(turn)) changeCrossing(turn, { at: onGrid(nearest.at) });
    else turn.change({ shape: { at } });
  },

  pen(turn) {
    const { due, line } = chosen(turn);
    if (!line) return null;
    const { board, pieces } = turn.state.layout;
    const endPieces = pieces.filter(({ id, kind }) => id === due.anchor || line.endsAt.map(kindOf).includes(kind));
    const places = [...edgesOf(board), ...endPieces.map(placeOfPiece)];
    const width = numberIn(turn.draft.width) ?? (line.usualWidth ?? line.width).max;
    return (stroke, reach) => {
      const { path, ends } = lineOf(stroke, { width, places, reach: line.ends === "free" ? FREE_END_REACH : reach });
      const anchor = endPieces.find(({ id }) => ends.includes(id))?.id;
      turn.change({ shape: { path, anchor }, length: "" });
    };
  },

  draftOf(action) {
    const shape = /** @type {Api["PlaceAction"]} */ (action);
    return { form: idOf(shape), shape, length: "", width: "" };
  },

  source: (turn) => pieceCalled(turn.state, chosen(turn).due.anchor),

  Controls({ turn }) {
    const { due, form, feature, line } = chosen(turn);
    if (!form) return null;
    const options = due.forms.map((each) => ({ id: idOf(each), name: each.name }));
    /** @param {string} id */
    function pick(id) {
      const picked = chosen({ ...turn, draft: { ...turn.draft, form: id } });
      turn.change({ form: id, shape: shapeKept(turn, Boolean(picked.line)), length: "", width: "" });
    }
    const area = turn.draft.shape?.outline ? turn.draft.shape : turn.added?.piece;
    const canTurn = feature?.area && !feature.area.againstEdge;
    const turnIt = () => area && turn.change({ shape: turned(area) });
    return html`
      ${options.length > 1 && html`<${Select} label="Piece" options=${options} value=${idOf(form)} onChange=${pick} />`}
      ${line && html`<${LineControls} turn=${turn} line=${line} />`}
      <div class="row">
        <p class="faded play-about">${feature?.text}</p>
        ${canTurn && html`<${Button} repeats disabled=${!area} onPress=${turnIt}>Turn it<//>`}
      </div>
    `;
  },
};

/** @type {(turn: Turn, isLine: boolean) => Turn["draft"]["shape"]} Another form keeps the course, or else the place. */
function shapeKept({ draft: { shape } }, isLine) {
  if (!shape) return null;
  if (shape.path && isLine) return { path: shape.path };
  return { at: shape.at ?? middle(shape) };
}

/** @param {{turn: Turn, line: Api["Line"]}} props */
function LineControls({ turn, line }) {
  const { draft, change, added } = turn;
  const { due, form } = chosen(turn);
  const crossing = ownCrossing(turn);
  const kinds = crossingOptions(turn, form.kind);
  /** @param {string} length A line of a new length is laid afresh, through the middle of the old one. */
  function setLength(length) {
    const path = draft.shape?.path;
    change({ length, shape: path ? { at: middle({ path }) } : draft.shape });
  }
  const setKind = (/** @type {string} */ kind) => changeCrossing(turn, { kind });
  const asksConsent = line.long?.consent && !due.shortOnly;
  return html`
    <div class="fields">
      <${NumberField} label="Length, in" placeholder="Any" min="1" value=${draft.length} onChange=${setLength} />
      <${NumberField}
        label="Width, in" placeholder=${added?.piece?.width ?? "Usual"} value=${draft.width}
        onChange=${(/** @type {string} */ width) => change({ width })}
      />
    </div>
    ${asksConsent && html`<p>Beyond ${inches(due.longestShort)}, it needs ${turn.opponent}’s consent.</p>`}
    ${crossing && kinds.length > 1 && html`<${Segments} label="Crossing" options=${kinds} value=${crossing.kind} onChange=${setKind} />`}
    ${crossing && canMoveCrossing(turn) && html`<p>Tap the line to move its ${crossing.name.toLowerCase()}.</p>`}
  `;
}

/** @param {Turn} turn */
const ownCrossing = ({ added }) => added?.piece?.crossings.find(({ road }) => !road);

/** @param {Turn} turn */
function canMoveCrossing(turn) {
  const { line } = chosen(turn);
  const isLeftToOpponent = turn.added?.needsOpponent && !line?.long?.crossings.includes("placer");
  return Boolean(line?.crossings && !line.crossings.midpoint && !isLeftToOpponent);
}

/** @type {(turn: Turn, changes: Partial<Api["CrossingPlanInput"]>) => void} Keeps the previewed line as it lies. */
function changeCrossing(turn, changes) {
  const { path, width, anchor } = turn.added?.piece ?? {};
  const { kind, at } = { ...ownCrossing(turn), ...changes };
  if (at) turn.change({ shape: { path, width, anchor, crossings: [{ kind, at }] } });
}

/** @param {Pick<Partial<Api["PlaceActionInput"]>, "outline" | "parts" | "height">} area */
function turned({ outline, parts, height }) {
  const [centreX, centreY] = middle({ outline });
  const [cos, sin] = [Math.cos(TURN_RADIANS), Math.sin(TURN_RADIANS)];
  /** @param {Point} point */
  function turn([x, y]) {
    const [east, south] = [x - centreX, y - centreY];
    return onGrid([centreX + east * cos - south * sin, centreY + east * sin + south * cos]);
  }
  /** @param {Api["PartPlanInput"]} part */
  const turnPart = ({ kind, path, outline }) =>
    path ? { kind, path: path.map(turn) } : { kind, outline: outline?.map(turn) };
  return { outline: outline?.map(turn), parts: parts?.map(turnPart), height };
}
