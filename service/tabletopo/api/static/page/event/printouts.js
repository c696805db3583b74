// The choices that go into the players' pack and the set-up sheets.
import { useState } from "preact/hooks";
import { baseUrl, postFile } from "../client/api.js";
import { PAPERS, UNITS } from "../parts/board-files.js";
import { kept as keptOnDevice } from "../parts/device.js";
import { DownloadButton, renamed } from "../parts/downloads.js";
import { Segments, Select } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { Notice } from "../parts/notices.js";
import { address, go } from "../shell/address.js";
import { nameOfFile } from "./event-file.js";
import { notePublished } from "./planning.js";
import { Printing, SECONDS_TO_PRINT } from "./printing.js";
import { piecesInWords, roundTitle } from "./words.js";

const units = keptOnDevice("event-units", /** @type {"in" | "cm"} */ ("in"));
const paper = keptOnDevice("event-paper", /** @type {"a4" | "letter"} */ ("a4"));

const PaperChoice = () => html`
  <div class="row fill">
    <${Segments} label="Units" options=${UNITS} value=${units.value} onChange=${units.set} />
    <${Segments} label="Paper" options=${PAPERS} value=${paper.value} onChange=${paper.set} />
  </div>
`;

const paperOptions = () => ({ units: units.value, paper: paper.value, baseUrl });

/** @param {import("./files.js").FilesProps} props */
export function PlayersPack({ kept, plan: { rounds, announcement } }) {
  const [revealed, setRevealed] = useState(0);
  const upTo = (/** @type {number} */ number) => (number === 1 ? "Round 1" : `Rounds 1 to ${number}`);
  const options = [
    { id: "0", name: "None: safe to publish now" },
    ...rounds.map(({ number }) => ({ id: String(number), name: upTo(number) })),
  ];
  const choose = (/** @type {string} */ id) => setRevealed(Number(id));
  const words = ["players pack", revealed ? upTo(revealed) : "no maps"];
  return html`
    <section class="card">
      <h2>Give out the players’ pack</h2>
      <p>The schedule, the scenarios, what the terrain does, and how to verify a round.</p>
      ${rounds.length > 0 && html`<${Select} label="Maps in the pack" options=${options} value=${String(revealed)} onChange=${choose} />`}
      ${revealed > 0 && html`<${Notice}>It gives those boards away, as their reveals do. ${announcement.disclosure}<//>`}
      <${PaperChoice} />
      <${Printing} kept=${kept} document="handbook" words=${words} options=${{ ...paperOptions(), revealed: revealed || undefined }}>
        Save the players’ pack
      <//>
    </section>
  `;
}

/** @param {import("./files.js").FilesProps} props */
export function Sheets({ kept, plan: { rounds, packing } }) {
  const round = rounds.find(({ number }) => String(number) === address.value.sheets)?.number ?? 0;
  const options = [
    { id: "0", name: "All rounds" },
    ...rounds.map((each) => ({ id: String(each.number), name: roundTitle(each.number, each) })),
  ];
  const choose = (/** @type {string} */ id) => go({ ...address.value, sheets: Number(id) || null }, { replace: true });
  const words = round ? ["sheets", "round", round] : ["sheets"];

  /** @param {AbortSignal} signal */
  async function listSeeds(signal) {
    const body = { ...kept.planned.event, baseUrl, format: /** @type {const} */ ("csv") };
    const list = await postFile("/v1/tournaments/sheets", { body, signal, patience: SECONDS_TO_PRINT });
    notePublished(kept);
    return renamed(list, nameOfFile(kept.planned, ["seeds"], "csv"));
  }

  return html`
    <section class="card">
      <h2>Pack and set up</h2>
      <p>A packing list and a set-up sheet for each table. They show the boards, so keep them from players.</p>
      ${packing?.hall.length ? html`<p class="faded">To bring: ${piecesInWords(packing.hall)}.</p>` : null}
      <${Select} label="Sheets for" options=${options} value=${String(round)} onChange=${choose} />
      <${PaperChoice} />
      <${Printing} kept=${kept} document="sheets" words=${words} options=${{ ...paperOptions(), round: round || undefined }}>
        Save the sheets
      <//>
      <${DownloadButton} look="quiet" make=${listSeeds}>Save the boards’ links as CSV<//>
    </section>
  `;
}
