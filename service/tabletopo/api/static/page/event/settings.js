// The form's draft, and the settings that it comes to. A draft keeps whatever an opened file has and the form lacks.

/**
 * @typedef {Omit<Api["Tournament"], "rounds" | "stock">
 *   & {rounds: Api["RoundInput"][], stock?: Api["StockItemInput"][]}} Settings
 * @typedef {Settings} Draft Its numbers may still be text, as they were typed.
 * @typedef {{draft: Draft, change: (fields: Partial<Draft>) => void}} DraftProps
 */

export const USUAL_THEME = "countryside";
export const MOST_TABLES = 256;
export const MOST_ROUNDS = 20;

const NUMBERS = ["tables", "width", "depth"];
/** These are committed to as they are written, with their nulls and their order. */
const AS_WRITTEN = ["layout", "pack"];
const BOARD_ID = /(?:[?&]board=|\/v1\/boards\/)(\w+)/;

/** @type {Draft} */
export const FIRST_DRAFT = { name: "", tables: 8, mode: "standing", generator: 2, rounds: [{}, {}, {}] };

/**
 * What to send: no blanks, numbers as numbers, and keys in one order, so that equal settings are equal as JSON.
 * @param {Draft} draft
 * @returns {Settings}
 */
export function settingsOf(draft) {
  const hasStock = Boolean(draft.stock?.length);
  const needsTheme = !hasStock && !draft.rounds[0].theme;
  return tidied({
    ...draft,
    theme: draft.theme || (needsTheme ? USUAL_THEME : null),
    stock: hasStock ? draft.stock?.map((item) => ({ ...item, count: Number(item.count ?? 1) })) : null,
    stockOnly: draft.stockOnly || null,
    rounds: draft.rounds.map((round) => ({ ...round, board: round.board?.match(BOARD_ID)?.[1] ?? round.board })),
    secret: null,
    beacon: null,
  });
}

/**
 * @param {any} value
 * @returns {any}
 */
function tidied(value) {
  if (Array.isArray(value)) return value.map(tidied);
  if (typeof value !== "object" || value === null) return value;
  /** @type {Record<string, unknown>} */
  const fields = {};
  for (const name of Object.keys(value).sort()) {
    const field = value[name];
    if (AS_WRITTEN.includes(name) && field) fields[name] = field;
    else if (field != null && field !== "") fields[name] = NUMBERS.includes(name) ? Number(field) : tidied(field);
  }
  return fields;
}

/**
 * Whether two events are alike but for their secrets and the values of their draws.
 * @param {Draft} one
 * @param {Draft} other
 */
export const areAlike = (one, other) => JSON.stringify(settingsOf(one)) === JSON.stringify(settingsOf(other));

/**
 * @param {Settings} event
 * @returns {Draft}
 */
export const draftOf = (event) => ({ ...event, secret: undefined, beacon: undefined });
