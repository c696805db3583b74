// Tries the draft out with a secret that is thrown away, to tell what it comes to and what is short.
import { useAnswer } from "../client/answers.js";
import { pause } from "../client/exchange.js";
import { html } from "../parts/html.js";
import { Remarks } from "./remarks.js";
import { requestPlan } from "./server.js";
import { MOST_TABLES, settingsOf } from "./settings.js";

/** @typedef {import("../client/answers.js").Answer<Api["TournamentPlan"]>} Trial */
/** @typedef {import("./settings.js").DraftProps & {trial: Trial, catalogue?: import("./catalogue.js").Catalogue}} PartProps */

const SECONDS_AFTER_TYPING = 0.5;

/** @param {import("./settings.js").Draft} draft */
export function useTrial(draft) {
  // Names, times and the draw change nothing that a trial shows, so typing them asks nothing.
  const rounds = draft.rounds.map((round) => ({ ...round, name: null, time: null }));
  const body = settingsOf({ ...draft, name: "Trial", beaconSource: null, rounds });
  const hasTables = Number.isInteger(body.tables) && body.tables >= 1 && body.tables <= MOST_TABLES;
  return useAnswer(hasTables ? body : null, async (signal) => {
    await pause(SECONDS_AFTER_TYPING, signal);
    return requestPlan(body, { signal, quiet: true });
  });
}

/** @param {Trial} trial Its plan, if that is of the present draft. */
export const currentPlan = ({ value, stale }) => (stale ? undefined : value);

/**
 * Why the draft cannot be planned.
 * @param {{trial: Trial, about: "rounds" | "terrain"}} props
 */
export function TrialFaults({ trial: { failure }, about }) {
  const faults = failure && !failure.isPassing ? failure.faults : [];
  const own = faults.filter(({ where }) => sectionOf(where) === about);
  return html`<${Remarks} tone="bad" sentences=${own.map(({ message }) => message)} />`;
}

/** @param {string | null} where The field of a fault. A round gets its size and its first theme from the event. */
function sectionOf(where) {
  const isOfTerrain = !where || /^stock|width$|depth$|symmetry$|^theme|^rounds\[0]\.theme/.test(where);
  return isOfTerrain ? "terrain" : "rounds";
}
