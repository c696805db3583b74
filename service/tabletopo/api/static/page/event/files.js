// A planned event's files, in the order in which they are needed. All come from one plan.
import { useAnswer } from "../client/answers.js";
import { Button } from "../parts/buttons.js";
import { DownloadButton, jsonFile } from "../parts/downloads.js";
import { html } from "../parts/html.js";
import { FailureNotice, Loading, Notice } from "../parts/notices.js";
import { CopyButton } from "../parts/sharing.js";
import { DrawEntry } from "./draw.js";
import { EventFileButton, nameOfFile } from "./event-file.js";
import { departsFromAnnouncement, returnToAnnouncement, sharerOfSecret } from "./planning.js";
import { PlayersPack, Sheets } from "./printouts.js";
import { Remarks } from "./remarks.js";
import { Reveals } from "./reveals.js";
import { requestPlan } from "./server.js";
import { areAlike, draftOf } from "./settings.js";
import { addEvent, changeEvent, isSaved, isStored, showEvent } from "./store.js";
import { counted, markOf } from "./words.js";

/** @typedef {import("./store.js").PlannedEvent} PlannedEvent */
/** @typedef {{kept: PlannedEvent, plan: Api["TournamentPlan"]}} FilesProps */

/** @param {{kept: PlannedEvent}} props */
export function Files({ kept }) {
  const { event, commitments } = kept.planned;
  const answer = useAnswer(event, (signal) => requestPlan(event, { signal }));
  const plan = answer.stale ? undefined : answer.value;
  const isOutOfDate = !areAlike(kept.draft, event);
  const hasDrifted = plan && String(plan.announcement.commitments) !== String(commitments);
  const isUsable = plan && !hasDrifted;
  return html`
    <div>
      <h1 tabindex="-1">${event.name}</h1>
      <p class="faded">${counted(Number(event.tables), "table")}, ${counted(event.rounds.length, "round")}, plan ${markOf(commitments)}</p>
    </div>
    ${isOutOfDate ? html`<${OutOfDate} kept=${kept} />` : html`<${Amended} kept=${kept} />`}
    <${Remarks} sentences=${[...reuseWarnings(event), ...(plan?.warnings ?? [])]} />
    <div class="stack event-files ${isOutOfDate ? "stale" : ""}" inert=${isOutOfDate}>
      <${Safekeeping} kept=${kept} />
      <${FailureNotice} failure=${answer.failure} retry=${answer.run} />
      ${answer.pending && html`<${Loading} />`}
      ${hasDrifted && html`<${Drifted} />`}
      ${isUsable && html`<${PublicFiles} kept=${kept} plan=${plan} />`}
    </div>
    <${Button} look="quiet" onPress=${() => copyAsNewEvent(kept)}>Start another event like this one<//>
  `;
}

/** @param {FilesProps} props */
function PublicFiles({ kept, plan }) {
  const hasBoards = plan.rounds.length > 0;
  const draw = html`<section class="card"><h2>Enter the draw</h2><${DrawEntry} kept=${kept} /></section>`;
  return html`
    <${Announcing} kept=${kept} plan=${plan} />
    ${plan.announcement.beaconSource && draw}
    <${PlayersPack} kept=${kept} plan=${plan} />
    ${hasBoards && html`<${Sheets} kept=${kept} plan=${plan} /><${Reveals} kept=${kept} plan=${plan} />`}
  `;
}

/** @param {{kept: PlannedEvent}} props */
function Safekeeping({ kept }) {
  const unsaved = kept.savedFile ? "The event has changed since you saved it." : "Not saved yet.";
  const whereabouts = isStored.value ? "This browser has a copy, but may clear it." : "This browser has no copy.";
  return html`
    <section class="card">
      <h2>Keep the event file</h2>
      <p>It holds the secret that every board comes from, so show it to nobody. The server does not keep it.</p>
      <${Notice} tone=${isSaved(kept) ? "good" : "note"}>${isSaved(kept) ? "Saved." : `${unsaved} ${whereabouts}`}<//>
      <${EventFileButton} kept=${kept} />
    </section>
  `;
}

/** @param {FilesProps} props */
function Announcing({ kept: { id, planned }, plan: { announcement } }) {
  const noteAnnounced = () => changeEvent(id, { announced: planned });
  function make() {
    noteAnnounced();
    return jsonFile(nameOfFile(planned, ["announcement"], "json"), announcement);
  }
  const deadline = announcement.beaconSource ? "before the draw" : "before the event";
  return html`
    <section class="card">
      <h2>Publish the announcement</h2>
      <p>Post it ${deadline}, somewhere that shows the date. It binds you to every board, and shows none.</p>
      <div class="row fill">
        <${DownloadButton} make=${make}>Save the announcement<//>
        <${CopyButton} text=${JSON.stringify(announcement)} onCopied=${noteAnnounced}>Copy it<//>
      </div>
    </section>
  `;
}

/** @param {{kept: PlannedEvent}} props */
function OutOfDate({ kept }) {
  const undo = () => changeEvent(kept.id, { draft: draftOf(kept.planned.event) });
  return html`
    <${Notice}>
      <p>Out of date: these files are from before your last change to the settings.</p>
      ${departsFromAnnouncement(kept) && html`<p>This no longer matches your announcement.</p>`}
      <div class="row">
        <${Button} onPress=${() => showEvent(kept.id, "settings")}>Go to the settings<//>
        <${Button} onPress=${undo}>Undo the changes<//>
      </div>
    <//>
  `;
}

/** @param {{kept: PlannedEvent}} props */
function Amended({ kept }) {
  if (!kept.announced || String(kept.announced.commitments) === String(kept.planned.commitments)) return null;
  return html`
    <${Notice}>
      <p>This no longer matches your announcement. Publish the new one, or no reveal will pass.</p>
      <${Button} onPress=${() => returnToAnnouncement(kept)}>Go back to what was announced<//>
    <//>
  `;
}

const Drifted = () => html`
  <${Notice} tone="bad">
    This server no longer gives the plan that you made: its rule packs may have changed. Open the event file on a server
    that has the old ones, or plan again and publish the new announcement.
  <//>
`;

/** @param {import("./settings.js").Settings} event */
function reuseWarnings(event) {
  const sharer = sharerOfSecret(event);
  return sharer ? [`${sharer.name} has the same secret, so the reveals of either give away the other’s boards.`] : [];
}

/** @param {PlannedEvent} kept */
function copyAsNewEvent({ planned: { event } }) {
  const beaconSource = event.beaconSource && { ...event.beaconSource, time: "" };
  showEvent(addEvent({ draft: { ...draftOf(event), name: "", beaconSource } }), "settings");
}
