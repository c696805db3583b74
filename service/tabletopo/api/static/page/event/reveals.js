// Each round's reveal, and the organiser's own look at its boards.
import { useState } from "preact/hooks";
import { Button } from "../parts/buttons.js";
import { Dialog } from "../parts/dialog.js";
import { DownloadButton, jsonFile } from "../parts/downloads.js";
import { html } from "../parts/html.js";
import { CopyButton, SharedLink } from "../parts/sharing.js";
import { TableBoards } from "./boards.js";
import { useCatalogue } from "./catalogue.js";
import { nameOfFile } from "./event-file.js";
import { notePublished } from "./planning.js";
import { linkToReveal } from "./reveal-links.js";
import { roundInWords } from "./rounds.js";
import { roundTitle } from "./words.js";

/** @typedef {import("./files.js").FilesProps & {round: Api["PlannedRound"]}} RoundProps */

/** @param {import("./files.js").FilesProps} props */
export function Reveals({ kept, plan }) {
  const catalogue = useCatalogue(kept.planned.event).value;
  const line = (/** @type {Api["PlannedRound"]} */ round) =>
    html`<${RoundLine} kept=${kept} plan=${plan} round=${round} words=${roundInWords(round, catalogue)} />`;
  return html`
    <section class="card">
      <h2>Reveal each round as it begins</h2>
      <p>Players check it under Verify, and find their table’s board. ${plan.announcement.disclosure}</p>
      <ul class="event-list">${plan.rounds.map(line)}</ul>
    </section>
  `;
}

/** @param {RoundProps & {words: string}} props */
function RoundLine({ words, ...props }) {
  const { round, kept } = props;
  const [shown, show] = useState("");
  const close = () => show("");
  function reveal() {
    notePublished(kept);
    show("reveal");
  }
  return html`
    <li>
      <div>
        <strong>${roundTitle(round.number, round)}</strong>
        <p class="faded">${[round.time, words].filter(Boolean).join(" · ")}</p>
      </div>
      <div class="row">
        <${Button} aria-label="Boards of round ${round.number}" onPress=${() => show("boards")}>Boards<//>
        <${Button} aria-label="Reveal round ${round.number}" onPress=${reveal}>Reveal<//>
      </div>
      ${shown === "boards" && html`<${Dialog} title="Boards of round ${round.number}" onClose=${close}><${Boards} ...${props} /><//>`}
      ${shown === "reveal" && html`<${Dialog} title="Reveal of round ${round.number}" onClose=${close}><${Reveal} ...${props} /><//>`}
    </li>
  `;
}

/** @param {RoundProps} props */
function Boards({ plan: { announcement }, round: { reveal, tables } }) {
  const [number, setNumber] = useState(1);
  return html`<${TableBoards} announcement=${announcement} reveal=${reveal} tables=${tables} number=${number} onChoose=${setNumber} />`;
}

/** @param {RoundProps} props */
function Reveal({ kept, plan: { announcement }, round: { number, reveal } }) {
  const link = linkToReveal(reveal);
  const make = () => jsonFile(nameOfFile(kept.planned, ["reveal", number], "json"), reveal);
  return html`
    <p>Whoever has this and the announcement can see the round’s boards. ${announcement.disclosure}</p>
    <div class="row fill">
      <${DownloadButton} make=${make}>Save the reveal<//>
      <${CopyButton} text=${JSON.stringify(reveal)}>Copy it<//>
    </div>
    ${link && html`<${SharedLink} link=${link} label="Or give players this link" title="Round ${number}" />`}
  `;
}
