// The tool that lays one piece's trails. Each is drawn, or tapped where it ends, or left to the server.
import { distance } from "../../map/geometry.js";
import { Button } from "../../parts/buttons.js";
import { Select } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { locate, pointAlong } from "../../map/paths.js";
import { begunAt, edgesOf, endedAt, gapTo, nearestPlace, placeOfPiece, placeOfTrail } from "../drawing/places.js";
import { filledIn, smoothed } from "../drawing/strokes.js";
import { pieceCalled } from "./turn.js";

/** @typedef {import("./turn.js").Turn} Turn */

const TRAIL_WIDTH = 2;
/** A trail starts this far inside a bank, so that it touches even at a bend. */
const INTO_BANK = 0.1;
/** A trail leaves a bank squarely for this far. */
const CLEAR_OF_BANK = 1.5;

/** @param {Turn} turn */
function owing({ state, draft }) {
  const { piece, count } = state.owed.find((owed) => owed.piece === draft.form) ?? state.owed[0];
  return { source: /** @type {Api["Piece"]} */ (pieceCalled(state, piece)), count };
}

/** @type {(turn: Turn, plan: Api["TrailPlanInput"]) => void} It replaces the last if that was refused, or none is left. */
function add(turn, plan) {
  const { trails } = turn.draft;
  const replacesLast = turn.isRefused || trails.length === owing(turn).count;
  turn.change({ trails: [...(replacesLast ? trails.slice(0, -1) : trails), plan] });
}

/** @type {import("./turn.js").Tool} */
export const trails = {
  hint(turn) {
    const { source, count } = owing(turn);
    const from = source.path ? `a crossing of ${source.name} ${source.id}` : `${source.name} ${source.id}`;
    const { min, max } = turn.theme?.trails?.length ?? {};
    if (count === 1) return `Draw a trail of ${min} to ${max} in from ${from}, or tap where it should end.`;
    return `Draw ${count} trails of ${min} to ${max} in from ${from}, or tap where each should end.`;
  },

  action(turn) {
    const { source, count } = owing(turn);
    const plans = Array.from({ length: count }, (_, index) => turn.draft.trails[index] ?? {});
    return turn.draft.trails.length > 0 ? { type: "trails", from: source.id, trails: plans } : null;
  },

  tap: (turn, at) => add(turn, { at }),

  pen: (turn) => (stroke, reach) => {
    const current = owing(turn).source;
    const others = turn.state.owed.flatMap(({ piece }) => pieceCalled(turn.state, piece) ?? []);
    const touches = (/** @type {Point} */ point) => gapTo(placeOfPiece(current), point) <= reach;
    // Until a trail is planned, a stroke from any piece that owes some makes that the source.
    const mayChange = turn.draft.trails.length === 0 && !touches(stroke[0]);
    const other = mayChange ? nearestPlace(others.map(placeOfPiece), stroke[0], reach) : undefined;
    const source = pieceCalled(turn.state, other?.id ?? null) ?? current;
    const isBackwards = !other && !touches(stroke[0]) && touches(stroke[stroke.length - 1]);
    turn.change({ form: source.id });
    add(turn, planOf(turn, source, isBackwards ? stroke.toReversed() : stroke, reach));
  },

  draftOf(action) {
    const { from, trails } = /** @type {Api["TrailsAction"]} */ (action);
    return { form: from, trails: trails ?? [] };
  },

  source: (turn) => owing(turn).source,

  Controls({ turn }) {
    const { state, draft, change } = turn;
    const { source, count } = owing(turn);
    const options = state.owed.map(({ piece, count }) => ({
      id: piece,
      name: `${pieceCalled(state, piece)?.name} ${piece}: ${count} to lay`,
    }));
    const pick = (/** @type {string} */ form) => change({ form, trails: [] });
    const takeBack = () => change({ trails: draft.trails.slice(0, -1) });
    const owesSeveral = state.owed.some((owed) => owed.count > 1);
    // No line comes or goes with the draft, so the suggestions below stay under the finger.
    return html`
      ${options.length > 1 && html`<${Select} label="Trails from" options=${options} value=${source.id} onChange=${pick} />`}
      <div class="row spread">
        <span>${draft.trails.length} of ${count} chosen.</span>
        <${Button} repeats disabled=${draft.trails.length === 0} onPress=${takeBack}>Take one back<//>
      </div>
      ${owesSeveral && html`<small>Of a piece’s trails, you need choose only one: the server can lay the others.</small>`}
    `;
  },
};

/** @type {(turn: Turn, source: Api["Piece"], stroke: Point[], reach: number) => Api["TrailPlanInput"]} */
function planOf({ state: { layout }, features }, source, stroke, reach) {
  const pieces = layout.pieces.filter(({ id, kind }) => id !== source.id && !features.get(kind)?.band);
  const places = [...edgesOf(layout.board), ...pieces.map(placeOfPiece), ...layout.trails.map(placeOfTrail)];
  let path = filledIn(stroke);
  path = source.path ? fromCrossing(path, source) : begunAt(path, placeOfPiece(source));
  const end = nearestPlace(places, path[path.length - 1], reach);
  return { to: end?.id, path: smoothed(end ? endedAt(path, end) : path, TRAIL_WIDTH) };
}

/** @type {(stroke: Point[], line: Api["Piece"]) => Point[]} The stroke, begun on the bank at the nearest crossing. */
function fromCrossing(stroke, { path, width, crossings }) {
  const centre = path ?? [];
  const bank = (width ?? 0) / 2;
  const own = crossings.filter(({ road }) => !road);
  const [nearest] = own.sort((one, other) => distance(one.at, stroke[0]) - distance(other.at, stroke[0]));
  const firstClear = stroke.findIndex((point) => locate(centre, point).away > bank + CLEAR_OF_BANK);
  if (!nearest || firstClear < 0) return stroke;
  const { along } = locate(centre, nearest.at);
  const side = locate(centre, stroke[firstClear]).isLeft ? 1 : -1;
  const mouth = [bank - INTO_BANK, bank + CLEAR_OF_BANK].map((away) => pointAlong(centre, along, side * away));
  return [...mouth, ...stroke.slice(firstClear)];
}
