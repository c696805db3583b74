// How the Event and Verify views name things.

const MARK_LENGTH = 6;

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {number} number
 * @param {{name?: string | null}} round
 */
export const roundTitle = (number, { name }) => (name ? `Round ${number}: ${name}` : `Round ${number}`);

/** @param {string[]} commitments A few characters that tell one plan from another. They prove nothing. */
export const markOf = (commitments) => String(commitments[0] ?? "").slice(0, MARK_LENGTH);

/** @param {{length?: number | null, width?: number | null} | null | undefined} size Blank if there is none. */
export const sizeInWords = (size) => (size?.length ? `${size.length}\u00a0×\u00a0${size.width}` : "");

/** @param {Api["PackedItem"][]} pieces */
export function piecesInWords(pieces) {
  return pieces.map(({ name, size, count }) => `${name} ${sizeInWords(size)}`.trim() + `\u00a0(${count})`).join(", ");
}
