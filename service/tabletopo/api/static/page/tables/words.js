// The API's figures and ids, as a player would say them.
import { Failure } from "../client/failure.js";

const LONGEST_FRACTION = 9;

/** @param {string} dice `1d6+3` is a D6+3. */
export const diceName = (dice) => dice.replace(/(^|[^0-9])1(?=d[0-9])/g, "$1").replace(/d(?=[0-9])/g, "D");

/** @param {number} number */
export const withMinus = (number) => String(number).replace("-", "−");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : withMinus(number));

/**
 * @param {Api["Table"]} table
 * @param {Api["Entry"]} entry
 */
export function rangeOf({ entries, openBelow, openAbove }, entry) {
  const isOpenBelow = openBelow && entry === entries[0];
  const isOpenAbove = openAbove && entry === entries.at(-1);
  const min = withMinus(entry.min);
  const max = withMinus(entry.max);
  if (isOpenBelow && isOpenAbove) return "Any";
  if (isOpenAbove) return `${min}+`;
  if (isOpenBelow) return `${max} or less`;
  if (min === max) return min;
  return entry.min < 0 ? `${min} to ${max}` : `${min}–${max}`;
}

/** @param {number} probability What is possible never reads as 0%, nor what is uncertain as 100%. */
export function percent(probability) {
  const share = 100 * probability;
  if (share > 0 && share < 0.1) return "<0.1%";
  if (share > 99.9 && share < 100) return ">99.9%";
  const needsDecimal = share < 10 || share > 99;
  return `${Number(share.toFixed(needsDecimal ? 1 : 0))}%`;
}

/** @param {Api["Odds"]} odds Blank where it is too long to take in, or says nothing. */
export function shortFraction({ fraction, probability }) {
  return fraction.length <= LONGEST_FRACTION && probability > 0 && probability < 1 ? fraction : "";
}

/** @param {string} id `underground/side-passage` is a side passage. */
export const wordsOfId = (id) => id.slice(id.indexOf("/") + 1).replaceAll("-", " ");

/** @param {string} words */
export const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @param {Record<string, string>} names By their ids. Gives the options of a `Select`. */
export const optionsOf = (names) => Object.entries(names).map(([id, name]) => ({ id, name }));

/**
 * What a follow-up's total means.
 * @param {Api["FollowUpRoll"]} rolled
 * @param {Api["FollowUp"]} asked
 * @param {Api["Entry"]} entry The entry that called for it.
 */
export function meaningOf({ id, total, adds }, asked, entry) {
  if (asked.adds) return adds ? `You may add the ${wordsOfId(adds)}.` : `No ${wordsOfId(asked.adds)}.`;
  if (id === "trails") return total === 1 ? "1 trail leaves it." : `${total} trails leave it.`;
  const washed = entry.effects.find(({ type }) => type === "washed");
  if (id === "distance" && washed) {
    const bank = Number(total) % 2 ? "same" : "other";
    return `Carried ${total} in ${washed.direction}, to the ${bank} bank.`;
  }
  return `${capitalised(wordsOfId(id))}: ${withMinus(Number(total))}`;
}

/**
 * @param {unknown} error From asking for a saved pack.
 * @returns {never}
 */
export function explainingLoss(error) {
  if (!(error instanceof Failure) || error.code !== "not-found") throw error;
  const sentence = "These tables are not on this server. The link may be cut short, or have gone unused for too long.";
  throw new Failure("not-found", sentence);
}
