// The address is the record of what is on show. Views read it here, and change it only through `go`.
import { batch, signal } from "@preact/signals";

/** @typedef {Record<string, string | undefined>} Address */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Values A blank one is left out. */

/** @param {string} text */
const parsed = (text) => /** @type {Address} */ (Object.fromEntries(new URLSearchParams(text)));

/** The query. A view reads only the names that it knows, so whatever a tracker has added does no harm. */
export const address = signal(parsed(location.search));

/** What follows the `#`, which no server sees. */
export const fragment = signal(parsed(location.hash.slice(1)));

/** What was put beside this address in the browser's history. It outlives a reload, but is in no link. */
export const attachment = signal(/** @type {unknown} */ (history.state));

/** @param {Values} values */
export function linkTo(values) {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query ? `/?${query}` : "/";
}

/**
 * Shows another address, with no fragment. Back returns from it, unless it is to `replace` this one.
 * @param {Values} values The whole query, with its `view`.
 * @param {{replace?: boolean, attach?: unknown}} [options]
 */
export function go(values, { replace = false, attach = null } = {}) {
  const link = linkTo(values);
  const isSame = link === location.pathname + location.search && attach === null && history.state === null;
  if (replace || isSame) history.replaceState(attach, "", link);
  else history.pushState(attach, "", link);
  readAddress();
}

function readAddress() {
  batch(() => {
    address.value = parsed(location.search);
    fragment.value = parsed(location.hash.slice(1));
    attachment.value = history.state;
  });
}

addEventListener("popstate", readAddress);
