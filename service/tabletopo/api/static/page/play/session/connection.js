// One device's tie to a session. It follows by long polling, and sends each action until it has an answer.
import { signal } from "@preact/signals";
import { get, post } from "../../client/api.js";
import { pause } from "../../client/exchange.js";
import { asFailure, Failure, wasDropped } from "../../client/failure.js";
import { newRequestId, Seats } from "./seats.js";

/** @typedef {Api["ActionInput"]} Action */

const POLL_SECONDS = 25;
const POLL_PATIENCE = POLL_SECONDS + 10;
const LONGEST_PAUSE_SECONDS = 3;
/** These are meant whatever has happened since the player last looked. */
const TIMELESS = ["rename", "withdraw-finish", "decline-finish"];

export class Connection {
  session = signal(/** @type {Api["Session"] | null} */ (null));
  isLost = signal(false);
  isActing = signal(false);
  /** Why the last action was refused. It clears with the next news or the next action. */
  refusal = signal(/** @type {Failure | undefined} */ (undefined));
  /** Why the session cannot be followed. */
  failure = signal(/** @type {Failure | undefined} */ (undefined));
  #closed = new AbortController();

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.seats = new Seats(id);
  }

  /** @param {(session: Api["Session"]) => boolean} hasLooseEnds Whether a finished session can still change. */
  open(hasLooseEnds) {
    this.#follow(hasLooseEnds).catch((error) => {
      if (!wasDropped(error)) this.failure.value = asFailure(error);
    });
    if (this.seats.keeping.pending) this.#oneAtATime(() => this.#sendPending());
  }

  /** An action that is under way stays written down, and is sent when the session is next opened. */
  close() {
    this.#closed.abort();
  }

  /**
   * The session as it would be after an action.
   * @param {number} seat
   * @param {Action} action
   * @param {AbortSignal} signal
   */
  async preview(seat, action, signal) {
    const ask = () => {
      const expectedVersion = this.session.value?.version;
      return this.#post(seat, { requestId: newRequestId(), expectedVersion, action, dryRun: true }, signal);
    };
    try {
      return await ask();
    } catch (error) {
      // A preview changes nothing, so one that lost a race is simply asked again.
      if (error instanceof Failure && error.code === "stale-version") return ask();
      throw error;
    }
  }

  /** @type {(seat: number, action: Action) => Promise<boolean>} Gives whether it was done. */
  act(seat, action) {
    return this.actInTurn([{ seat, action }]);
  }

  /** @param {{seat: number, action: Action}[]} moves Each follows the last, until one is refused. */
  actInTurn(moves) {
    return this.#oneAtATime(async () => {
      for (const { seat, action } of moves) {
        const expectedVersion = TIMELESS.includes(action.type) ? null : this.session.value?.version;
        // Another tab may have an action of its own under way.
        await this.#sendPending().catch(() => {});
        this.seats.keep({ pending: { seat, body: { requestId: newRequestId(), expectedVersion, action } } });
        await this.#sendPending();
      }
    });
  }

  /** Gives up any seat that another device has taken. */
  async checkSeats() {
    for (const [seat, token] of Object.entries(this.seats.keeping.tokens)) {
      await get("/v1/sessions/{id}/seat", { path: { id: this.id }, token, quiet: true }).catch((error) => {
        if (asFailure(error).code === "bad-token") this.seats.lose(Number(seat), token);
      });
    }
  }

  /** @param {(session: Api["Session"]) => boolean} hasLooseEnds */
  async #follow(hasLooseEnds) {
    for (;;) {
      await this.#patiently(() => this.#fetch({ waits: !this.isLost.value }));
      const session = this.session.value;
      if (session?.status !== "finished") continue;
      if (!hasLooseEnds(session)) return;
      // A poll of a finished session does not wait.
      await pause(LONGEST_PAUSE_SECONDS, this.#closed.signal);
    }
  }

  async #fetch({ waits = false } = {}) {
    const had = this.session.value?.version;
    const query = waits && had ? { after: had, wait: POLL_SECONDS } : {};
    const sending = { signal: this.#closed.signal, patience: POLL_PATIENCE, quiet: true };
    this.#hear(await get("/v1/sessions/{id}", { path: { id: this.id }, query, ...sending }), had);
  }

  /**
   * An answer that a later one has overtaken is dropped.
   * @param {Api["Session"]} session
   * @param {number} [had] The version that we had when we asked. Only a store that has failed over answers with less.
   */
  #hear(session, had = 0) {
    const isNews = session.version > (this.session.value?.version ?? 0) || session.version < had;
    this.isLost.value = false;
    if (!isNews) return;
    if (!this.isActing.value) this.refusal.value = undefined;
    this.session.value = session;
  }

  /** @param {() => Promise<void>} call */
  async #patiently(call) {
    for (let tries = 1; ; tries++) {
      try {
        return await call();
      } catch (error) {
        if (!(error instanceof Failure && error.isPassing)) throw error;
        this.isLost.value = true;
        await pause(Math.min(tries / 2, LONGEST_PAUSE_SECONDS), this.#closed.signal);
      }
    }
  }

  /** @param {() => Promise<void>} work */
  async #oneAtATime(work) {
    if (this.isActing.value) return false;
    this.isActing.value = true;
    this.refusal.value = undefined;
    try {
      await work();
      return true;
    } catch (error) {
      if (!wasDropped(error)) this.refusal.value = asFailure(error);
      return false;
    } finally {
      this.isActing.value = false;
    }
  }

  /** Sent again, even after a reload, it is still applied only once. */
  async #sendPending() {
    const { pending } = this.seats.keeping;
    if (!pending) return;
    const { signal } = this.#closed;
    try {
      await this.#patiently(async () => this.#hear(await this.#post(pending.seat, pending.body, signal)));
    } finally {
      const isStillOurs = this.seats.keeping.pending?.body.requestId === pending.body.requestId;
      if (isStillOurs && !signal.aborted) this.seats.keep({ pending: null });
    }
  }

  /**
   * @param {number} seat
   * @param {Api["ActRequest"]} body
   * @param {AbortSignal} signal
   */
  async #post(seat, body, signal) {
    const token = this.seats.keeping.tokens[seat];
    try {
      return await post("/v1/sessions/{id}/actions", { path: { id: this.id }, body, token, signal });
    } catch (error) {
      const code = error instanceof Failure ? error.code : null;
      if (code === "bad-token") this.seats.lose(seat, token);
      if (code === "stale-version") await this.#fetch();
      throw error;
    }
  }
}
