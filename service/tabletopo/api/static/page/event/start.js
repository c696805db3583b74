// Beginning an event, or coming back to one.
import { useRef, useState } from "preact/hooks";
import { useTask } from "../client/answers.js";
import { Button } from "../parts/buttons.js";
import { Dialog } from "../parts/dialog.js";
import { FileField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { Link } from "../parts/link.js";
import { FailureNotice, Loading } from "../parts/notices.js";
import { EventFileButton } from "./event-file.js";
import { openEventFile } from "./opening.js";
import { areAlike, FIRST_DRAFT } from "./settings.js";
import { addEvent, addressOf, forgetEvent, keptEvents, showEvent } from "./store.js";
import { counted, markOf } from "./words.js";

/** @import { KeptEvent } from "./store.js" */

/** @param {KeptEvent} kept */
const isUntouched = ({ draft, planned }) => !planned && areAlike(draft, FIRST_DRAFT);

export function Start() {
  const begun = keptEvents().filter((kept) => !isUntouched(kept));
  const begin = () => showEvent(keptEvents().find(isUntouched)?.id ?? addEvent({ draft: FIRST_DRAFT }), "settings");
  return html`
    <section class="card">
      <h1 tabindex="-1">Run an event</h1>
      <p>
        From your club’s terrain to a fair board for every table, with set-up sheets, a players’ pack, and proof that
        the boards were fixed in advance.
      </p>
      <${Button} look="primary" onPress=${begin}>New event<//>
      <${Opener} />
    </section>
    ${
      begun.length > 0 &&
      html`
        <section class="card">
          <h2>On this device</h2>
          <ul class="event-list">${begun.map((kept) => html`<${Listed} key=${kept.id} kept=${kept} />`)}</ul>
        </section>
      `
    }
  `;
}

function Opener() {
  const chosen = useRef(new File([], ""));
  const opening = useTask("file", (signal) => openEventFile(chosen.current, signal));
  async function open(file = chosen.current) {
    chosen.current = file;
    const id = await opening.run();
    if (id) showEvent(id, "files");
  }
  return html`
    <${FileField} label="Or open a saved event file" onChange=${open} />
    ${opening.pending && html`<${Loading}>Opening…<//>`}
    <${FailureNotice} failure=${opening.failure} retry=${open} />
  `;
}

/** @param {{kept: KeptEvent}} props */
function Listed({ kept }) {
  const [isAsking, setAsking] = useState(false);
  const { id, draft, planned, changedAt } = kept;
  const name = planned?.event.name ?? (draft.name || "Unnamed event");
  const stage = planned ? `plan ${markOf(planned.commitments)}` : "not planned yet";
  const day = new Date(changedAt).toLocaleDateString(undefined, { dateStyle: "medium" });
  return html`
    <li>
      <div>
        <${Link} to=${addressOf(id, "files")}>${name}<//>
        <p class="faded">${counted(Number(draft.tables), "table")}, ${stage}, ${day}</p>
      </div>
      <${Button} look="quiet" aria-label="Remove ${name}" onPress=${() => setAsking(true)}>Remove<//>
      ${isAsking && html`<${Removal} kept=${kept} name=${name} onClose=${() => setAsking(false)} />`}
    </li>
  `;
}

/** @param {{kept: KeptEvent, name: string, onClose: () => void}} props */
function Removal({ kept, name, onClose }) {
  const loss = kept.planned
    ? "Its secret goes with it. Without its event file, nobody can make its boards or reveals again."
    : "Its settings go with it.";
  return html`
    <${Dialog} title="Remove ${name}?" closeLabel="Keep it" onClose=${onClose}>
      <p>${loss}</p>
      ${kept.planned && html`<${EventFileButton} kept=${kept} />`}
      <${Button} look="danger" onPress=${() => forgetEvent(kept.id)}>Remove it from this device<//>
    <//>
  `;
}
