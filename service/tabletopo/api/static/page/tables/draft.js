// The table that is being brought in. It outlasts a visit to another tab, and what was typed outlasts a reload.
import { signal } from "@preact/signals";
import { kept } from "../parts/device.js";
import { corrected } from "./corrections.js";

/**
 * @typedef {object} Draft
 * @property {string} text What was pasted.
 * @property {string} name For tables that have no title.
 * @property {number} [upload] In place of the text: which of the files chosen in this visit.
 * @property {import("./corrections.js").Corrections} corrections
 */

const typed = kept("tables.draft", { text: "", name: "" });

/** @type {File[]} */
const files = [];

export const draft = signal(/** @type {Draft} */ ({ ...typed.value, corrections: {} }));

/** The draft as it was last sent to be read. */
export const submitted = signal(/** @type {Draft | null} */ (null));

/** @param {Partial<Draft>} changes */
export function edit(changes) {
  draft.value = { ...draft.value, ...changes };
  typed.set({ text: draft.value.text, name: draft.value.name });
}

/** @param {string} text Corrections name rows by number, so they lapse when lines come or go. */
export function editText(text) {
  const keepsItsLines = text.split("\n").length === draft.value.text.split("\n").length;
  edit(keepsItsLines ? { text } : { text, corrections: {} });
}

/** @param {Partial<Draft>} [changes] */
export function submit(changes = {}) {
  edit(changes);
  submitted.value = draft.value;
}

/** @param {File} file The corrections of another file mean nothing for it. */
export function submitFile(file) {
  submit({ upload: files.push(file) - 1, corrections: {} });
}

/**
 * @param {Api["FilePart"]} part
 * @param {string} option
 * @param {string} value
 */
export function correct(part, option, value) {
  submit({ corrections: corrected(draft.value.corrections, part.number, { option, value }) });
}

/** @param {Api["FilePart"]} part */
export const correctionsOf = (part) => draft.value.corrections.parts?.[part.number] ?? {};

/** @param {Draft} of */
export const fileOf = ({ upload }) => (upload === undefined ? undefined : files[upload]);

export function startAgain() {
  edit({ text: "", name: "", upload: undefined, corrections: {} });
  submitted.value = null;
}
