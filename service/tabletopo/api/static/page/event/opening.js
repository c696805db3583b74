// Opening an event file. It adds to what the device has, and changes none of it.
import { post } from "../client/api.js";
import { Failure } from "../client/failure.js";
import { documentInFile } from "./documents.js";
import { areAlike, draftOf } from "./settings.js";
import { addEvent, keptEvents } from "./store.js";

/**
 * Gives the id of the event, which the device may have had already.
 * @param {File} file
 * @param {AbortSignal} signal
 */
export async function openEventFile(file, signal) {
  const written = await eventIn(file);
  // The server finds every fault of the file, so the form never meets one that it cannot show.
  const { announcement } = await post("/v1/tournaments/plan", { body: written, signal });
  const event = inLongForm(written, announcement);
  const draft = draftOf(event);
  if (!event.secret) return addEvent({ draft });

  const known = keptEvents().find(({ planned }) => planned && isSameOrLater(planned.event, event));
  // Nothing says whether its announcement was published, so it is taken to be.
  const planned = { event, commitments: announcement.commitments };
  return known?.id ?? addEvent({ draft, planned, announced: planned, savedFile: JSON.stringify(event) });
}

/** @param {File} file */
async function eventIn(file) {
  const found = await documentInFile(file);
  if (found?.sort === "event") return found.content;
  const cause = found
    ? `It is the ${found.sort} of an event, which players open under Verify.`
    : "Open the JSON file that this page saved. A spreadsheet of terrain goes into a new event.";
  throw new Failure("invalid", `“${file.name}” is not an event file. ${cause}`);
}

/**
 * A file may have a number for its rounds, and text for its stock.
 * @param {Api["Tournament"]} written
 * @param {Api["Announcement"]} announcement
 * @returns {import("./settings.js").Settings}
 */
function inLongForm(written, { name, stock, rounds }) {
  return { ...written, name, stock, rounds: Array.isArray(written.rounds) ? written.rounds : rounds.map(() => ({})) };
}

/**
 * @param {import("./settings.js").Settings} held
 * @param {import("./settings.js").Settings} opened
 */
function isSameOrLater(held, opened) {
  return held.secret === opened.secret && areAlike(held, opened) && (!opened.beacon || held.beacon === opened.beacon);
}
