// One device's tie to a session. It follows by long polling, and sends each action until it has an answer.
import { get, send } from "./api.js";

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
const worthRetrying = ({ status }) => !status || status === 429 || status >= 500;
// crypto.randomUUID needs HTTPS, which a club's laptop does not have.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** What this device keeps of a session: its seats' tokens, one to hand over, and an action that has had no answer. */
export function kept(id, changes) {
  const values = { tokens: {}, ...JSON.parse(localStorage.getItem(`session/${id}`)), ...changes };
  if (changes) localStorage.setItem(`session/${id}`, JSON.stringify(values));
  return values;
}

export class Connection {
  session = null;
  lost = false;

  constructor(id, onchange) {
    Object.assign(this, { id, onchange, path: `/v1/sessions/${encodeURIComponent(id)}` });
  }

  /** A session can fall behind the version that we had when we asked, if its store has failed over. */
  #heard(session, had = 0) {
    const news = !this.session || session.version > this.session.version || session.version < had;
    if (news) this.session = session;
    if (news || this.lost) {
      this.lost = false;
      this.onchange();
    }
  }

  async #patiently(call) {
    for (let tries = 1; ; tries++) {
      const giveUp = new AbortController();
      const timer = setTimeout(() => giveUp.abort(), 35_000);
      addEventListener("offline", () => giveUp.abort(), { signal: giveUp.signal });
      try {
        return await call(giveUp.signal);
      } catch (error) {
        if (!worthRetrying(error)) throw error;
        if (!this.lost) {
          this.lost = true;
          this.onchange();
        }
        await pause(Math.min(tries / 2, 3));
      } finally {
        clearTimeout(timer);
        giveUp.abort();
      }
    }
  }

  async follow() {
    while (this.session?.status !== "finished") {
      const waiting = () => (this.session && !this.lost ? { after: this.session.version, wait: 25 } : {});
      const had = this.session?.version;
      this.#heard(await this.#patiently((signal) => get(this.path, waiting(), { signal })), had);
    }
  }

  async #post(seat, body, signal) {
    const { tokens } = kept(this.id);
    try {
      return await send(`${this.path}/actions`, body, { token: tokens[seat], signal });
    } catch (error) {
      if (error.code === "bad-token") kept(this.id, { tokens: { ...tokens, [seat]: undefined } });
      if (error.code === "stale-version") this.#heard(await get(this.path), body.expectedVersion);
      throw error;
    }
  }

  preview(seat, action) {
    return this.#post(seat, { requestId: newId(), expectedVersion: this.session.version, action, dryRun: true });
  }

  /** The request is written down before it is sent. Sent again, even after a reload, it is still applied only once. */
  async act(seat, action) {
    const expectedVersion = action.type === "finish" ? null : this.session.version;
    // Another tab may have an action of its own under way.
    await this.resume().catch(() => {});
    kept(this.id, { pending: { seat, body: { requestId: newId(), expectedVersion, action } } });
    await this.resume();
  }

  async resume() {
    const { pending } = kept(this.id);
    if (!pending) return;
    try {
      this.#heard(await this.#patiently((signal) => this.#post(pending.seat, pending.body, signal)));
    } finally {
      if (kept(this.id).pending?.body.requestId === pending.body.requestId) kept(this.id, { pending: null });
    }
  }
}
