// Sends a request until it has an answer: it waits out a refusal that says for how long, and notices a hang.
import { computed, signal } from "@preact/signals";
import { Failure, refusalIn } from "./failure.js";

/** @typedef {import("./types.js").Sending} Sending */

const SLOW_SECONDS = 6;
const HUNG_SECONDS = 30;
const MOST_TRIES = 5;
const LONGEST_WAIT_SECONDS = 30;

const delays = signal(/** @type {{sentence: string}[]} */ ([]));

/** Why some request is taking long, if one is. */
export const delay = computed(() => delays.value.at(-1)?.sentence);

/**
 * The whole of a good answer. Throws a Failure, or the signal's reason once that has dropped the request.
 * @param {string} url
 * @param {RequestInit} init
 * @param {Sending} sending
 */
export async function exchange(url, init, sending) {
  for (let tries = 1; ; tries++) {
    const { response, content } = await tryOnce(url, init, sending);
    if (response.ok) return { headers: response.headers, content };
    const wait = Number(response.headers.get("Retry-After") ?? Infinity);
    const isWorthWaiting = wait <= LONGEST_WAIT_SECONDS && tries < MOST_TRIES;
    if (!isWorthWaiting) throw refusalIn(await content.text());
    const endDelay = sending.quiet ? undefined : beginDelay("The server is busy. Trying again in a moment…");
    // Phones that were refused together should not all come back together.
    await pause(wait + Math.random() / 2, sending.signal).finally(endDelay);
  }
}

/**
 * @param {string} url
 * @param {RequestInit} init
 * @param {Sending} sending
 */
async function tryOnce(url, init, { signal, patience = HUNG_SECONDS, quiet = false }) {
  signal?.throwIfAborted();
  const stop = new AbortController();
  /** @param {Failure["code"]} code */
  const failWith = (code) => () => stop.abort(new Failure(code));
  signal?.addEventListener("abort", () => stop.abort(), { signal: stop.signal });
  addEventListener("offline", failWith("offline"), { signal: stop.signal });

  let endDelay = () => {};
  const noteDelay = () => (endDelay = beginDelay("The server is slow to answer. Still waiting…"));
  const slowTimer = quiet ? undefined : setTimeout(noteDelay, 1000 * SLOW_SECONDS);
  const hungTimer = setTimeout(failWith("hung"), 1000 * patience);
  try {
    const response = await fetch(url, { ...init, signal: stop.signal });
    return { response, content: await response.blob() };
  } catch {
    throw stop.signal.aborted ? stop.signal.reason : new Failure("offline");
  } finally {
    clearTimeout(slowTimer);
    clearTimeout(hungTimer);
    endDelay();
    stop.abort();
  }
}

/** @param {string} sentence */
function beginDelay(sentence) {
  const entry = { sentence };
  delays.value = [...delays.value, entry];
  return () => {
    delays.value = delays.value.filter((other) => other !== entry);
  };
}

/**
 * @param {number} seconds
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(seconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), { once: true });
    setTimeout(resolve, 1000 * seconds);
  });
}
