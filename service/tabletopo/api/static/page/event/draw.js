// The public draw, or beacon, that goes into every board: naming it beforehand, and entering it once it is out.
import { useState } from "preact/hooks";
import { useTask } from "../client/answers.js";
import { Button, Form } from "../parts/buttons.js";
import { Checkbox, Select, TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { FailureNotice } from "../parts/notices.js";
import { planOf } from "./server.js";
import { changeEvent } from "./store.js";

const SPELLINGS = [
  { id: "numbers", name: "Drawn numbers, as in 7 19 42" },
  { id: "hex", name: "Hex, as from drand" },
  { id: "digits", name: "One row of digits" },
];

/** @type {Api["BeaconSource"]} */
const BLANK_SOURCE = { source: "", time: "", spelling: "numbers" };

/** @param {import("./settings.js").DraftProps & {isPlanned: boolean}} props */
export function DrawSettings({ draft, change, isPlanned }) {
  const source = draft.beaconSource;
  const setUsed = (/** @type {boolean} */ isUsed) => change({ beaconSource: isUsed ? BLANK_SOURCE : null });
  /** @param {keyof Api["BeaconSource"]} name */
  const bound = (name) => ({
    required: true,
    value: source?.[name],
    onChange: (/** @type {string} */ value) => change({ beaconSource: { ...BLANK_SOURCE, ...source, [name]: value } }),
  });
  const sourceFields = html`
    <${TextField} label="Which draw" hint="Such as the main numbers of the national lottery." maxlength="200" ...${bound("source")} />
    <${TextField} label="When it is drawn" hint="After you announce, and before you print." maxlength="200" ...${bound("time")} />
    <${Select} label="What it gives" options=${SPELLINGS} ...${bound("spelling")} />
  `;
  const ownSecret = html`
    <details>
      <summary>I have a secret already</summary>
      <${TextField}
        label="Secret" hint="Only to carry on an event that was planned elsewhere. Left blank, a strong one is made."
        spellcheck=${false} autocapitalize="off" value=${draft.secret ?? ""}
        onChange=${(/** @type {string} */ secret) => change({ secret })}
      />
    </details>
  `;
  return html`
    <section class="card">
      <h2>Proof</h2>
      <p>Players can check that the boards were fixed in advance. A public draw also shows that you did not pick them.</p>
      <${Checkbox} label="Let a public draw decide the boards" value=${Boolean(source)} onChange=${setUsed} />
      ${source && sourceFields}
      ${!isPlanned && ownSecret}
    </section>
  `;
}

/** @param {{kept: import("./store.js").PlannedEvent}} props */
export function DrawEntry({ kept: { id, planned, announced } }) {
  const { beacon, beaconSource } = planned.event;
  const spelling = SPELLINGS.find(({ id }) => id === beaconSource?.spelling);
  const entered = String(beacon ?? "");
  const [text, setText] = useState(entered);
  const entering = useTask([text, planned], (signal) => planOf({ ...planned.event, beacon: text.trim() }, signal));
  async function enter() {
    const drawn = await entering.run();
    if (!drawn) return;
    const isOfAnnouncement = !announced || announced.commitments[0] === drawn.commitments[0];
    changeEvent(id, { planned: drawn, announced: isOfAnnouncement ? drawn : announced });
  }
  const hint = beacon
    ? "Change it only to mend a slip. Every board changes with it, so print and save everything again."
    : "There are no boards until it is entered. Publish the announcement first.";
  return html`
    <${Form} class="stack" onSubmit=${enter}>
      <p>${beaconSource?.source}, at ${beaconSource?.time}. ${spelling?.name}.</p>
      <${TextField} label="What was drawn" hint=${hint} required pattern=".*\\S.*" value=${text} onChange=${setText} />
      ${(!beacon || text.trim() !== entered) && html`<${Button} type="submit" look="primary">Use this draw<//>`}
      <${FailureNotice} failure=${entering.failure} retry=${enter} />
    <//>
  `;
}
