// Which dice come next: fresh ones, or the next of a seed that the player gave.
import { useState } from "preact/hooks";
import { TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { address, attachment, go } from "../shell/address.js";

/** Attached to a roll whose seed the page made up, so that a reload does not take it for the player's. */
const FRESH = "fresh seed";

const freshSeed = () => [...crypto.getRandomValues(new Uint32Array(2))].map((word) => word.toString(36)).join("-");

/** The roll that the address names, as a query. Null if it names none. */
export function rollAtAddress() {
  const { seed, start } = address.value;
  return seed ? { seed, start: wholeNumber(start) } : null;
}

/** @param {string | undefined} text Anything but a whole number counts as 0. */
export function wholeNumber(text) {
  const number = Number(text);
  return Number.isSafeInteger(number) ? number : 0;
}

export function useSeed() {
  const [typed, setTyped] = useState(attachment.value === FRESH ? "" : (address.value.seed ?? ""));
  return {
    typed,
    setTyped,
    /** @param {import("../shell/address.js").Values} values The address of the next roll, but for its dice. */
    roll(values) {
      const seed = typed.trim();
      const last = rollAtAddress();
      if (seed) go({ ...values, seed, start: last?.seed === seed ? last.start + 1 : 0 });
      else go({ ...values, seed: freshSeed() }, { attach: FRESH });
    },
  };
}

/** @param {{seed: ReturnType<typeof useSeed>}} props */
export function SeedField({ seed }) {
  return html`
    <${TextField} label="Seed" value=${seed.typed} onChange=${seed.setTyped} maxlength="200" autocapitalize="off"
      hint="Any words. The same seed gives the same rolls, in the same order. Leave it blank for fresh dice." />
  `;
}

/** @param {{seed: ReturnType<typeof useSeed>}} props Says so if the roll on show came from the player's seed. */
export function SeedNote({ seed }) {
  const roll = rollAtAddress();
  if (roll?.seed !== seed.typed.trim()) return null;
  return html`<small>Roll ${roll.start + 1} of the seed “${roll.seed}”</small>`;
}
