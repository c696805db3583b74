// What the tools of a turn share. A tool turns taps and strokes into a draft, and the draft into an action.

/**
 * @typedef {object} Draft
 * @property {string} form The id of the piece's form, the crossing's kind or the trails' source. Blank is the first.
 * @property {string} length As typed.
 * @property {string} width As typed.
 * @property {Partial<Api["PlaceActionInput"]> | null} shape Where the piece, crossing or control point goes.
 * @property {Api["TrailPlanInput"][]} trails
 */

/**
 * @typedef {object} Turn
 * @property {Api["SetupState"]} state
 * @property {Map<string, Api["Feature"]>} features By kind.
 * @property {Api["Theme"]} [theme]
 * @property {string} opponent The other player's name.
 * @property {Draft} draft
 * @property {(changes: Partial<Draft>) => void} change
 * @property {import("./preview.js").Additions} [added] What the draft would add, once the referee has allowed it.
 * @property {boolean} [isRefused]
 */

/**
 * @typedef {object} Tool
 * @property {(turn: Turn) => string} hint
 * @property {(turn: Turn) => Api["ActionInput"] | null} action
 * @property {(turn: Turn, at: Point, reach: number) => void} tap
 * @property {(turn: Turn) => ((stroke: Point[], reach: number) => void) | null} [pen] Null where nothing is drawn.
 * @property {(action: Api["Action"]) => Partial<Draft>} draftOf The draft for one of the server's suggestions.
 * @property {(turn: Turn) => Api["Piece"] | undefined} [source] The piece from which the move starts.
 * @property {(props: {turn: Turn}) => Children} [Controls]
 */

/** @type {Draft} */
export const BLANK_DRAFT = { form: "", length: "", width: "", shape: null, trails: [] };

/** @param {string} reference A feature's id, such as `jungle/ford`. */
export const kindOf = (reference) => reference.slice(reference.lastIndexOf("/") + 1);

/** @type {(state: Api["SetupState"], id: string | null) => Api["Piece"] | undefined} */
export const pieceCalled = ({ layout }, id) => layout.pieces.find((piece) => piece.id === id);

/** @type {(turn: Turn, kind: string) => {id: string, name: string}[]} What a kind of line may be crossed by. */
export function crossingOptions({ features }, kind) {
  const kinds = features.get(kind)?.line?.crossings?.features.map(kindOf) ?? [];
  return kinds.map((id) => ({ id, name: features.get(id)?.name ?? id }));
}
