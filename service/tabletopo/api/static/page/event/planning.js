// Which secret a plan gets. A secret belongs to one event, and one that anything was published from is never dropped.
import { Failure } from "../client/failure.js";
import { planOf } from "./server.js";
import { areAlike, draftOf, settingsOf } from "./settings.js";
import { addEvent, changeEvent, keptEvents } from "./store.js";

/** @import { KeptEvent, Plan } from "./store.js" */

/** @param {KeptEvent} kept Under another name, it is another event. */
export const isRenamed = ({ draft, planned }) => Boolean(planned && planned.event.name.trim() !== draft.name.trim());

/** @param {KeptEvent} kept */
export const departsFromAnnouncement = ({ draft, announced }) =>
  Boolean(announced && !areAlike(draft, announced.event));

/** @param {KeptEvent} kept Once the draw is out, whoever amends an event can pick its boards. */
export const canAmend = (kept) => !isRenamed(kept) && !kept.planned?.event.beacon;

/** @param {import("./settings.js").Settings} event Another of this device's events, with the same secret. */
export function sharerOfSecret({ name, secret }) {
  const plans = keptEvents().flatMap(({ planned }) => planned?.event ?? []);
  return plans.find((other) => other.secret === secret && other.name.trim() !== name.trim());
}

/**
 * Plans the draft, and keeps nothing yet.
 * @param {KeptEvent} kept
 * @param {boolean} asNewEvent
 * @param {AbortSignal} signal
 */
export function planDraft({ draft, planned }, asNewEvent, signal) {
  const settings = settingsOf(draft);
  if (planned && !asNewEvent) {
    return planOf({ ...settings, secret: planned.event.secret, beacon: planned.event.beacon }, signal);
  }
  const drawn = planned?.event.beacon ? planned.event.beaconSource : null;
  if (drawn && drawn.time === settings.beaconSource?.time) {
    throw new Failure("invalid", `The draw of ${drawn.time} is already out. A new event needs a later one.`);
  }
  const event = { ...settings, secret: String(draft.secret ?? "").trim() || undefined };
  const sharer = sharerOfSecret(event);
  if (sharer) throw new Failure("invalid", `That is the secret of ${sharer.name}. Leave it blank to get a new one.`);
  return planOf(event, signal);
}

/**
 * Keeps a plan of the draft, and gives the id of its event. An announced event stays beside a new one.
 * @param {KeptEvent} kept
 * @param {Plan} planned
 */
export function keepPlan(kept, planned) {
  const draft = { ...draftOf(kept.draft), rounds: planned.event.rounds };
  if (kept.announced && kept.announced.event.secret !== planned.event.secret) {
    returnToAnnouncement(kept);
    return addEvent({ draft, planned });
  }
  changeEvent(kept.id, { draft, planned });
  return kept.id;
}

/** @param {KeptEvent} kept */
export function returnToAnnouncement({ id, announced }) {
  if (announced) changeEvent(id, { draft: draftOf(announced.event), planned: announced });
}

/** @param {KeptEvent} kept Notes that a file for players has left the page. Only an announcement replaces another. */
export function notePublished({ id, planned, announced }) {
  if (!announced) changeEvent(id, { announced: planned });
}
