import { useState } from "preact/hooks";

/**
 * A move in the making. It outlasts whatever else happens in the session, and is blank again at the next step.
 * @template Draft
 * @param {string} step
 * @param {Draft} blank
 * @returns {[Draft, (changes: Partial<Draft>) => void]}
 */
export function useDraft(step, blank) {
  const [made, setMade] = useState({ step, draft: blank });
  if (made.step !== step) setMade({ step, draft: blank });
  /** @param {typeof made} latest */
  const draftOf = (latest) => (latest.step === step ? latest.draft : blank);
  return [draftOf(made), (changes) => setMade((latest) => ({ step, draft: { ...draftOf(latest), ...changes } }))];
}
