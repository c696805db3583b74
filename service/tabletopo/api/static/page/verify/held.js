// The two files under check. They stay on the device, so that a later round takes only its reveal.
import { counted, markOf } from "../event/words.js";
import { Button } from "../parts/buttons.js";
import { kept } from "../parts/device.js";
import { html } from "../parts/html.js";

export const heldAnnouncement = kept("verify-announcement", /** @type {Api["Announcement"] | null} */ (null));
export const heldReveal = kept("verify-reveal", /** @type {Api["Reveal"] | null} */ (null));

export function HeldFiles() {
  const announcement = heldAnnouncement.value;
  const reveal = heldReveal.value;
  return html`
    <ul class="event-list">
      <${Held}
        name="Announcement" wanted="The one that was published before the event."
        summary=${announcement && summaryOf(announcement)} onRemove=${() => heldAnnouncement.set(null)}
      />
      <${Held}
        name="Reveal" wanted="It is published as the round begins."
        summary=${reveal && `Round ${reveal.round}`} onRemove=${() => heldReveal.set(null)}
      />
    </ul>
  `;
}

/** @param {Api["Announcement"]} announcement */
const summaryOf = ({ name, commitments }) =>
  `${name}, ${counted(commitments.length, "round")}, plan ${markOf(commitments)}`;

/** @param {{name: string, wanted: string, summary: string | null, onRemove: () => void}} props */
function Held({ name, wanted, summary, onRemove }) {
  return html`
    <li>
      <div aria-live="polite">
        <strong>${name}</strong>
        <p class=${summary ? "" : "faded"}>${summary ?? `Still needed. ${wanted}`}</p>
      </div>
      ${summary && html`<${Button} look="quiet" aria-label="Remove the ${name.toLowerCase()}" onPress=${onRemove}>Remove<//>`}
    </li>
  `;
}
