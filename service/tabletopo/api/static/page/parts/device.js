// What is kept on this device between visits.
import { signal } from "@preact/signals";

/** @type {Map<string, import("@preact/signals").Signal>} */
const signals = new Map();

/**
 * A value in local storage, as a signal that follows other tabs too.
 * @template Value
 * @param {string} key
 * @param {Value} absent What it is until it has been set.
 */
export function kept(key, absent) {
  const current = signals.get(key) ?? signal(read(key));
  signals.set(key, current);
  return {
    /** @returns {Value} */
    get value() {
      return current.value ?? absent;
    },
    /**
     * Null forgets it. Gives false where the browser will not store it: it then lasts only as long as the page.
     * @param {Value | null} value
     */
    set(value) {
      current.value = value;
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

addEventListener("storage", ({ key }) => {
  const changed = key && signals.get(key);
  if (changed) changed.value = read(key);
});
