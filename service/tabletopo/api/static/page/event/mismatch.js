// What an organiser can do about settings that are no longer those of the announcement.
import { Button } from "../parts/buttons.js";
import { html } from "../parts/html.js";
import { isRenamed, returnToAnnouncement } from "./planning.js";

const AMENDING =
  "If you amend it, publish the new announcement: no reveal will pass against the old one. " +
  "The secret stays, so boards that players have seen may come again.";
const TOO_LATE = "The draw is out, so it is too late to amend it.";

/** @param {{kept: import("./store.js").KeptEvent, onAmend?: () => unknown}} props */
export function Mismatch({ kept, onAmend }) {
  const amending = onAmend ? AMENDING : TOO_LATE;
  return html`
    <div class="notice" id="mismatch" role="status" tabindex="-1">
      <h2>This no longer matches your announcement</h2>
      <p>A new event gets a new secret, and ${kept.announced?.event.name} stays on this device as it was announced.</p>
      ${!isRenamed(kept) && html`<p>${amending}</p>`}
      <div class="row">
        <${Button} onPress=${() => returnToAnnouncement(kept)}>Go back to what was announced<//>
        ${onAmend && html`<${Button} onPress=${onAmend}>Amend this event<//>`}
      </div>
    </div>
  `;
}
