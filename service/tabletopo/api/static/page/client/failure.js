// Whatever goes wrong becomes a Failure, whose message is a sentence for a player.

/** @type {Partial<Record<Failure["code"], string>>} Where the server's own words are meant for a programmer. */
const SENTENCES = {
  offline: "No connection to the server. Check your network, and try again.",
  hung: "The server did not answer in time. Try again.",
  "bad-answer": "The server is not answering properly just now. Try again in a moment.",
  "page-fault": "This page has met a fault of its own. Load it again.",
  "internal-error": "The server has met a fault of its own. Try again in a moment.",
  "stale-version": "Someone else moved first. Look at the game again, and then decide.",
  "bad-token": "This device’s seat is not recognised. Ask for a new invitation.",
  "rate-limited": "The server has had too many requests from this network. Try again in a moment.",
  overloaded: "The server is too busy just now. Try again in a moment.",
  "store-unavailable": "The server cannot reach its storage just now. Try again in a moment.",
};

const PASSING = ["offline", "hung", "bad-answer", "internal-error", "rate-limited", "overloaded", "store-unavailable"];

export class Failure extends Error {
  /**
   * @param {Api["Problem"]["code"] | "offline" | "hung" | "bad-answer" | "page-fault"} code
   * @param {string} [message] Left out, it is the code's usual sentence.
   * @param {Api["Fault"][]} [faults]
   */
  constructor(code, message = SENTENCES[code], faults = []) {
    super(message);
    this.code = code;
    this.faults = faults;
  }

  /** Whether the same request may well succeed later. */
  get isPassing() {
    return PASSING.includes(this.code);
  }

  /** All that is wrong, with nothing said twice. */
  get sentences() {
    if (this.code in SENTENCES || this.faults.length === 0) return [this.message];
    return [...new Set(this.faults.map(({ message }) => message))];
  }
}

/** @param {string} text The body of a refusal, which may come from a proxy and not be ours. */
export function refusalIn(text) {
  try {
    const { code, detail, faults } = /** @type {Api["Problem"]} */ (JSON.parse(text));
    return code && faults ? new Failure(code, SENTENCES[code] ?? detail, faults) : new Failure("bad-answer");
  } catch {
    return new Failure("bad-answer");
  }
}

/** @param {unknown} error Any but a Failure is a fault in our code, and goes to the console as well. */
export function asFailure(error) {
  if (error instanceof Failure) return error;
  reportError(error);
  return new Failure("page-fault");
}

/** @param {unknown} error */
export const wasDropped = (error) => error instanceof DOMException && error.name === "AbortError";
