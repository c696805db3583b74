// Numbers as players type and read them.
import { tenths } from "../map/geometry.js";

/** @param {string} text That of a number field. Blank is undefined, which leaves a choice to the server. */
export const numberIn = (text) => (text === "" ? undefined : Number(text));

/** @param {number} length */
export const inches = (length) => `${tenths(length)} in`;

/** @param {string} id Such as `river-loot`. */
export const titleOf = (id) => id.replaceAll("-", " ").replace(/\b\p{L}/gu, (letter) => letter.toUpperCase());
