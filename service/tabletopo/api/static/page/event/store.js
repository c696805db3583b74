// The organiser's events, kept on this device. The address names one only by an id that means nothing elsewhere.
import { signal } from "@preact/signals";
import { kept } from "../parts/device.js";
import { go } from "../shell/address.js";

/**
 * @typedef {object} Plan
 * @property {import("./settings.js").Settings} event With its secret. All of a plan's files are made from this.
 * @property {string[]} commitments
 *
 * @typedef {object} KeptEvent
 * @property {string} id
 * @property {number} changedAt
 * @property {import("./settings.js").Draft} draft
 * @property {Plan} [planned] The latest plan.
 * @property {Plan} [announced] The plan whose announcement, or any other public file, has left this page.
 * @property {string} [savedFile] The event as JSON, as it was when its file was last saved or opened.
 *
 * @typedef {KeptEvent & {planned: Plan}} PlannedEvent
 */

const events = kept("events", /** @type {Record<string, KeptEvent>} */ ({}));

/** False once the browser has refused to store the events, which then last only as long as the page. */
export const isStored = signal(true);

/** The latest first. */
export const keptEvents = () => Object.values(events.value).sort((one, other) => other.changedAt - one.changedAt);

/** @param {string} id */
export const keptEvent = (id) => keptEvents().find((each) => each.id === id);

/** @param {Omit<KeptEvent, "id" | "changedAt">} fields */
export function addEvent(fields) {
  const id = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  store({ ...fields, id, changedAt: Date.now() });
  return id;
}

/**
 * @param {string} id
 * @param {Partial<KeptEvent>} fields
 */
export function changeEvent(id, fields) {
  const before = keptEvent(id);
  if (before) store({ ...before, ...fields, changedAt: Date.now() });
}

/** @param {KeptEvent} event */
function store(event) {
  isStored.value = events.set({ ...events.value, [event.id]: event });
}

/** @param {string} id */
export function forgetEvent(id) {
  events.set(Object.fromEntries(Object.entries(events.value).filter(([other]) => other !== id)));
}

/** @param {KeptEvent} kept Whether its latest plan is in a file too. */
export const isSaved = ({ planned, savedFile }) => JSON.stringify(planned?.event) === savedFile;

/**
 * @param {string} id
 * @param {"settings" | "files"} step
 */
export const addressOf = (id, step) => ({ view: "tournament", event: id, step });

/**
 * @param {string} id
 * @param {"settings" | "files"} step
 */
export function showEvent(id, step) {
  go(addressOf(id, step));
  scrollTo(0, 0);
}

addEventListener("beforeunload", (leaving) => {
  if (!isStored.value && !keptEvents().every(isSaved)) leaving.preventDefault();
});
