// Ties an answer to the inputs that it was asked for, so that a late or an old one never passes for current.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { asFailure, wasDropped } from "./failure.js";

/**
 * @template Value
 * @typedef {object} Answer
 * @property {Value | undefined} value The last good answer, which may be `stale`.
 * @property {boolean} stale The value is for other inputs than the present ones.
 * @property {boolean} pending
 * @property {import("./failure.js").Failure | undefined} failure It clears when the inputs change.
 * @property {() => Promise<Value | undefined>} run Asks now. Gives undefined if that fails or is overtaken.
 */

/**
 * Work that waits for `run`. It is dropped if the inputs change, it is run again, or the component goes.
 * @template Value
 * @param {unknown} inputs All that the work depends on. They are compared as JSON.
 * @param {(signal: AbortSignal) => Promise<Value>} work
 * @returns {Answer<Value>}
 */
export function useTask(inputs, work) {
  const key = JSON.stringify(inputs);
  const [good, setGood] = useState(/** @type {{key: string, value: Value} | null} */ (null));
  const [attempt, setAttempt] = useState(
    /** @type {{key: string, failure?: Answer<Value>["failure"]} | null} */ (null),
  );
  const running = useRef(/** @type {AbortController | null} */ (null));

  useLayoutEffect(() => {
    setAttempt(null);
    return () => running.current?.abort();
  }, [key]);

  async function run() {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    setAttempt({ key });
    try {
      const value = await work(signal);
      signal.throwIfAborted();
      setGood({ key, value });
      setAttempt(null);
      return value;
    } catch (error) {
      if (!signal.aborted && !wasDropped(error)) setAttempt({ key, failure: asFailure(error) });
      return undefined;
    }
  }

  const isAttempted = attempt !== null && attempt.key === key;
  const failure = isAttempted ? attempt.failure : undefined;
  return {
    value: good?.value,
    stale: good !== null && good.key !== key,
    pending: isAttempted && !failure,
    failure,
    run,
  };
}

/**
 * Work that runs by itself: whenever its inputs change, and when a lost connection is back. Null inputs ask nothing.
 * @template Value
 * @param {unknown} inputs
 * @param {(signal: AbortSignal) => Promise<Value>} work
 * @returns {Answer<Value>}
 */
export function useAnswer(inputs, work) {
  const task = useTask(inputs, work);
  const key = JSON.stringify(inputs);
  const begun = useRef(/** @type {string | null} */ (null));
  const isAboutToRun = inputs !== null && begun.current !== key;

  useLayoutEffect(() => {
    begun.current = key;
    if (inputs !== null) task.run();
  }, [key]);

  useLayoutEffect(() => {
    if (!task.failure?.isPassing) return undefined;
    addEventListener("online", task.run);
    return () => removeEventListener("online", task.run);
  }, [task.failure]);

  return { ...task, pending: task.pending || isAboutToRun };
}
