// What this device keeps of each session. The key and the first three fields are as version 1.0 of the page wrote them.
import { kept } from "../../parts/device.js";

/** @typedef {Record<number, string>} Tokens By seat. */

/**
 * @typedef {object} Keeping
 * @property {Tokens} tokens The seats that are played here.
 * @property {{seat: number, token: string} | null} [guest] A lone one of `spare`.
 * @property {{seat: number, body: Api["ActRequest"]} | null} [pending] An action that has had no answer.
 * @property {Tokens} [spare] The seats that the host holds for others, until they join.
 * @property {Record<number, Api["JoinCode"]>} [codes] The latest code that was made here for each seat.
 * @property {string} [joinedBy] The code with which this device last took a seat.
 * @property {boolean} [hasMoved] Another device has taken a seat that was played here.
 * @property {{title: string, players: string, isFinished: boolean, at: number}} [seen] For the list of games.
 */

const PREFIX = "session/";

/** @type {(tokens: Tokens, seat: number) => Tokens} */
const without = (tokens, seat) => Object.fromEntries(Object.entries(tokens).filter(([each]) => Number(each) !== seat));

export class Seats {
  #kept;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.#kept = kept(PREFIX + id, /** @type {Keeping} */ ({ tokens: {} }));
  }

  get keeping() {
    return this.#kept.value;
  }

  /** The seats that are played here. */
  get held() {
    return Object.keys(this.keeping.tokens).map(Number);
  }

  /** @returns {Tokens} */
  get spare() {
    const { spare, guest } = this.keeping;
    return spare ?? (guest ? { [guest.seat]: guest.token } : {});
  }

  /** @param {Partial<Keeping>} changes */
  keep(changes) {
    this.#kept.set({ ...this.keeping, ...changes });
  }

  /** @type {(seat: number, token: string) => void} */
  take(seat, token) {
    this.keep({ tokens: { ...this.keeping.tokens, [seat]: token }, spare: without(this.spare, seat), hasMoved: false });
  }

  /** @type {(seat: number, token: string) => void} Gives up a token that no longer works, but not one that replaced it. */
  lose(seat, token) {
    const { tokens } = this.keeping;
    if (tokens[seat] === token) this.keep({ tokens: without(tokens, seat), hasMoved: true });
  }

  forget() {
    this.#kept.set(null);
  }
}

/** The sessions in which this device has a seat, the latest first. */
export function gamesHere() {
  const ids = storedKeys().flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  const games = ids.map((id) => new Seats(id)).filter((seats) => seats.held.length > 0);
  return games.sort((one, other) => (other.keeping.seen?.at ?? 0) - (one.keeping.seen?.at ?? 0));
}

function storedKeys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** `crypto.randomUUID` needs HTTPS, which a club's laptop does not have. */
export const newRequestId = () => crypto.getRandomValues(new Uint32Array(5)).join("-");
