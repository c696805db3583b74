// What a check has proved, and what it has not. docs/tournament-proof.md gives the reasons.
import { useEffect, useRef } from "preact/hooks";
import { roundTitle } from "../event/words.js";
import { html } from "../parts/html.js";

/** @typedef {import("../event/boards.js").OpenedRound} OpenedRound */

/** @param {OpenedRound & {verification: Api["Verification"]}} props */
export function Verdict({ verification, announcement, reveal }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    element.current?.scrollIntoView({ block: "nearest" });
  }, [verification]);
  const { tone, title, body } = verification.valid ? passed({ announcement, reveal }) : failed(verification);
  return html`
    <div class="notice verdict ${tone}" role="status" ref=${element}>
      <h2>${title}</h2>
      ${body}
    </div>
  `;
}

/** @param {Api["Verification"]} verification */
function failed({ reason }) {
  const body = html`
    <p>${reason}</p>
    <p>See that both files are of this event, and that no link was cut short. If so, ask the organiser.</p>
  `;
  return { tone: "bad", title: "Not valid", body };
}

/** @param {OpenedRound} round */
function passed({ announcement: { name, rounds, beaconSource }, reveal }) {
  const round = rounds[reveal.round - 1];
  const subject = round.name ? `Round ${reveal.round} (${round.name})` : roundTitle(reveal.round, round);
  const proved = html`<p>${subject} of ${name} has the settings and the key that were announced.</p>`;
  if (reveal.layoutText) {
    const body = html`${proved}<p>The organiser chose this board, and had fixed it by then. It was not drawn by chance.</p>`;
    return { tone: "good", title: "Valid", body };
  }
  if (!beaconSource) {
    const caution = "This event has no public draw, so the organiser could have tried many plans and kept a favourite.";
    return { tone: "good", title: "Valid", body: html`${proved}<p>${caution}</p>` };
  }
  const body = html`
    ${proved}
    <p>Its boards also depend on a public draw, which this page cannot look up. Check for yourself:</p>
    <ul>
      <li>that ${beaconSource.source}, at ${beaconSource.time}, gave exactly that;</li>
      <li>that this announcement was public before then.</li>
    </ul>
    <p>If both hold, the organiser could not have picked the boards.</p>
  `;
  return { tone: "note", title: `Valid only if the draw was ${reveal.beacon?.replaceAll(",", ", ")}`, body };
}

/** @param {OpenedRound} props */
export function Limits({ announcement: { disclosure } }) {
  return html`
    <section class="card">
      <h2>What this does not prove</h2>
      <ul>
        <li>When the announcement was made, or that it was the only one. Use the copy from before the event.</li>
        <li>That the organiser, who knew the boards before you, told nobody.</li>
        <li>That the terrain collection and the seating were chosen in good faith.</li>
        <li>That your table is set up as shown here. Compare them.</li>
      </ul>
      ${disclosure && html`<p>${disclosure}</p>`}
      <p class="faded">
        This server made the check. If it is the organiser’s, any other copy of Tabletopo can repeat it.
      </p>
    </section>
  `;
}
