// Each change of the board is a step in the browser's history. What no link can hold is attached to its address.
import { dismissToast } from "../parts/toasts.js";
import { address, attachment, go } from "../shell/address.js";

/**
 * @typedef {object} Attached
 * @property {string} [step] Its id.
 * @property {string[]} [locked] The ids of the pieces that stay put.
 * @property {Api["Layout"]} [edited] The board itself, once it has been edited.
 * @property {Api["Piece"][]} [keep] The pieces that the board is made round.
 */
/** @typedef {{to: import("../shell/address.js").Values, attach: Attached & {step: string}}} Step */

/** @type {Map<string | undefined, Step>} */
const before = new Map();
/** @type {Map<string | undefined, Step>} */
const after = new Map();

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export const attached = () => /** @type {Attached} */ (attachment.value ?? {});

/** Whether the board is in this browser's history alone, and in no link. */
export const isUnsaved = () => Boolean(attached().edited ?? attached().keep);

/** Whether the address was copied from an unsaved board, and so came without it. */
export const lacksItsEdits = () => "unsaved" in address.value && !isUnsaved();

/**
 * @param {Step["to"]} to
 * @param {Attached} [attach]
 */
export function takeStep(to, attach = {}) {
  const unsaved = attach.edited || attach.keep ? "edits" : "";
  const next = { to: { ...to, unsaved }, attach: { ...attach, step: newId() } };
  const present = { to: address.value, attach: { step: newId(), ...attached() } };
  before.set(next.attach.step, present);
  show(next);
}

/**
 * Changes the present step, and adds none.
 * @param {Step["to"]} to
 * @param {Attached} attach
 */
export const amendStep = (to, attach) => go(to, { replace: true, attach: { ...attached(), ...attach } });

export const canUndo = () => before.has(attached().step);
export const canRedo = () => after.has(attached().step);

export function undo() {
  const { step } = attached();
  const earlier = before.get(step);
  if (!step || !earlier) return;
  after.set(earlier.attach.step, { to: address.value, attach: { ...attached(), step } });
  show(earlier);
}

export function redo() {
  const later = after.get(attached().step);
  if (later) show(later);
}

/** @param {Step} step What was said of the last board goes with it. */
function show({ to, attach }) {
  dismissToast();
  go(to, { attach });
}
