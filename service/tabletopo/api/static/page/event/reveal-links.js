// A reveal as a link to Verify. It stands after the `#`, so no server's log has it.
import { linkTo } from "../shell/address.js";

/** @param {Api["Reveal"]} reveal Null for one with a hand-made board, which is too long for a link. */
export function linkToReveal({ round, key, boxKey, beacon, layoutText }) {
  if (layoutText) return null;
  const fields = new URLSearchParams({ round: String(round), key });
  if (boxKey) fields.set("boxKey", boxKey);
  if (beacon) fields.set("beacon", beacon);
  return `${linkTo({ view: "verify" })}#${fields}`;
}

/**
 * @param {import("../shell/address.js").Address} fragment
 * @returns {Api["Reveal"] | null}
 */
export function revealIn({ round, key = "", boxKey, beacon }) {
  return round
    ? { round: Number(round), key, boxKey: boxKey ?? null, beacon: beacon ?? null, layoutText: null, boardId: null }
    : null;
}
