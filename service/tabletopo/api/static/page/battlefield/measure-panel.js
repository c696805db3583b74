// The model's size and pace, and why its reach and its view are as they are.
import { Checkbox, NumberField, Select } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { FailureNotice } from "../parts/notices.js";
import { Agreements, PARAMETER_WANTED } from "./agreements.js";

const BASES = [20, 25, 32, 40, 50, 60, 80, 100, 130].map((across) => ({ id: String(across), name: `${across} mm` }));
const NAME_AND_EFFECT = /^(?:(.+?): )?(.*)$/s;

/** @param {{measuring: import("./measuring.js").Measuring}} props */
export function MeasurePanel({ measuring }) {
  const { at, field, view, reasons, failed } = measuring;
  const invitation = html`<p>Tap the map to put down a model, and see where it can go and what it can see.</p>`;
  const sentences = sentencesOf(reasons).map((sentence) => html`<li>${sentence}</li>`);
  return html`
    <section class="card" aria-label="A model’s reach and view">
      ${at ? html`<${Key} isUnsure=${Boolean(view?.unspecified.length)} />` : invitation}
      <div class="battlefield-model-fields">
        <${NumberField} label="Move, in" min="0" ...${field("movement")} />
        <${Select} label="Base" options=${BASES} ...${field("base")} />
        <${Checkbox} label="It flies" ...${field("flies")} />
      </div>
      <${Agreements} measuring=${measuring} />
      <${FailureNotice} failure=${failed?.failure} retry=${failed?.run} />
      <div role="status">${sentences.length > 0 && html`<ul>${sentences}</ul>`}</div>
    </section>
  `;
}

/** @param {Api["Reason"][]} reasons Pieces that do the same share a sentence. */
function sentencesOf(reasons) {
  /** @type {Map<string, Set<string>>} */
  const namesByEffect = new Map();
  for (const { message } of reasons) {
    const [, name = "", effect] = message.replace(PARAMETER_WANTED, "").match(NAME_AND_EFFECT) ?? [];
    const names = namesByEffect.get(effect) ?? new Set();
    namesByEffect.set(effect, names.add(name));
  }
  return [...namesByEffect].map(([effect, names]) => [[...names].join(", "), effect].filter(Boolean).join(": "));
}

/** @param {{isUnsure: boolean}} props */
function Key({ isUnsure }) {
  return html`
    <p class="battlefield-key">
      <span class="reach">Within its move</span>
      <span class="hidden">Out of its sight</span>
      ${isUnsure && html`<span class="unsure">No rule for sight</span>`}
    </p>
  `;
}
