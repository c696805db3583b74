// Asking the server for a plan.
import { get, post } from "../client/api.js";
import { Failure } from "../client/failure.js";
import { reworded } from "./rewording.js";

/**
 * @param {Api["Tournament"]} event
 * @param {import("../client/types.js").Sending} sending
 */
export async function requestPlan(event, sending) {
  try {
    return await post("/v1/tournaments/plan", { body: event, ...sending });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new Failure(error.code, error.message, error.faults.map(reworded));
  }
}

/**
 * Plans an event. Without a secret, the server makes one.
 * @param {import("./settings.js").Settings} event
 * @param {AbortSignal} signal
 * @returns {Promise<import("./store.js").Plan>}
 */
export async function planOf(event, signal) {
  const { secret, announcement } = await requestPlan(event, { signal });
  const rounds = await Promise.all(event.rounds.map((round) => withOwnBoard(round, signal)));
  return { event: { ...event, rounds, secret: secret ?? event.secret }, commitments: announcement.commitments };
}

/**
 * A saved board may expire, and its round's reveal with it, so the plan takes a copy.
 * @param {Api["RoundInput"]} round
 * @param {AbortSignal} signal
 * @returns {Promise<Api["RoundInput"]>}
 */
async function withOwnBoard({ board, ...round }, signal) {
  return board ? { ...round, layout: await get("/v1/boards/{id}", { path: { id: board }, signal }) } : round;
}
