// An event's settings. Every change is kept at once, and tried out on the server.
import { useRef } from "preact/hooks";
import { useTask } from "../client/answers.js";
import { Button, Form } from "../parts/buttons.js";
import { NumberField, TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { FailureNotice, Notice } from "../parts/notices.js";
import { useCatalogue } from "./catalogue.js";
import { DrawSettings } from "./draw.js";
import { Mismatch } from "./mismatch.js";
import { Modes } from "./modes.js";
import { canAmend, departsFromAnnouncement, isRenamed, keepPlan, planDraft } from "./planning.js";
import { Rounds } from "./rounds.js";
import { MOST_TABLES } from "./settings.js";
import { changeEvent, keptEvent, showEvent } from "./store.js";
import { Terrain } from "./terrain.js";
import { useTrial } from "./trial.js";

/** @import { KeptEvent } from "./store.js" */

/** @param {{kept: KeptEvent}} props */
export function SettingsForm({ kept }) {
  const { id, draft } = kept;
  const catalogue = useCatalogue(draft);
  const trial = useTrial(draft);

  /** @param {Partial<KeptEvent["draft"]>} fields They go onto the latest draft, which may be newer than this one. */
  function change(fields) {
    const latest = keptEvent(id);
    if (latest) changeEvent(id, { draft: { ...latest.draft, ...fields } });
  }

  const wantsNewEvent = useRef(false);
  const planning = useTask(draft, async (signal) => planDraft(kept, wantsNewEvent.current, signal));
  /** @param {boolean} asNewEvent */
  async function plan(asNewEvent) {
    wantsNewEvent.current = asNewEvent;
    const planned = await planning.run();
    if (planned) showEvent(keepPlan(keptEvent(id) ?? kept, planned), "files");
  }

  const departs = departsFromAnnouncement(kept);
  const isNewEvent = departs || isRenamed(kept);
  const refusal = html`<${FailureNotice} failure=${planning.failure} retry=${() => plan(wantsNewEvent.current)} />`;
  const parts = { draft, change, trial, catalogue: catalogue.value };
  return html`
    <${Form} class="stack" onSubmit=${() => plan(isNewEvent)}>
      <section class="card">
        <h1 tabindex="-1">Your event</h1>
        <div class="event-pair">
          <${TextField}
            label="Event name" required pattern=".*\\S.*" maxlength="200" value=${draft.name}
            onChange=${(/** @type {string} */ name) => change({ name })}
          />
          <${NumberField}
            label="Tables" required min="1" max=${MOST_TABLES} step="1" inputmode="numeric" value=${draft.tables}
            onChange=${(/** @type {number} */ tables) => change({ tables })}
          />
        </div>
        ${isRenamed(kept) && html`<${Notice}>Under another name it is another event, with a new secret and new boards.<//>`}
        <${Modes} ...${parts} />
      </section>
      <${FailureNotice} failure=${catalogue.failure} retry=${catalogue.run} />
      <${Terrain} ...${parts} />
      <${Rounds} ...${parts} />
      <${DrawSettings} ...${parts} isPlanned=${Boolean(kept.planned)} />
      ${departs && html`<${Mismatch} kept=${kept} onAmend=${canAmend(kept) ? () => plan(false) : undefined} />`}
      <div class="action-bar event-bar">
        ${planning.failure && html`<div class="event-refusal" tabindex="0">${refusal}</div>`}
        ${departs && html`<a href="#mismatch" onClick=${showMismatch}>This no longer matches your announcement.</a>`}
        <${Button} type="submit" look="primary">${isNewEvent ? "Plan as a new event" : "Plan the event"}<//>
      </div>
    <//>
  `;
}

/** @param {MouseEvent} event */
function showMismatch(event) {
  event.preventDefault();
  document.getElementById("mismatch")?.focus();
}
