// The one file that holds the secret, and the names of a plan's files.
import { DownloadButton, fileName, jsonFile } from "../parts/downloads.js";
import { html } from "../parts/html.js";
import { changeEvent, isSaved } from "./store.js";
import { markOf } from "./words.js";

/**
 * All files of one plan begin alike, and no two plans' do.
 * @param {import("./store.js").Plan} plan
 * @param {(string | number)[]} words
 * @param {string} extension
 */
export const nameOfFile = ({ event, commitments }, words, extension) =>
  fileName([event.name, markOf(commitments), ...words], extension);

/** @param {{kept: import("./store.js").PlannedEvent}} props */
export function EventFileButton({ kept }) {
  const { id, planned } = kept;
  function make() {
    changeEvent(id, { savedFile: JSON.stringify(planned.event) });
    return jsonFile(nameOfFile(planned, ["event", "keep secret"], "json"), planned.event);
  }
  return html`<${DownloadButton} look=${isSaved(kept) ? undefined : "primary"} make=${make}>Save the event file<//>`;
}
