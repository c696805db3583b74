// Labelled fields. Each shows its `value` and reports every change at once. Other attributes go to the control.
import { useId } from "preact/hooks";
import { Button } from "./buttons.js";
import { html } from "./html.js";

/** @typedef {{id: string, name: string}} Option */
/** @typedef {{label: string, hint?: string, value?: string, onChange: (value: string) => void}} TextProps */
/** @typedef {{currentTarget: HTMLInputElement}} FieldEvent */

/** @param {{label: string, hint?: string, control: (ties: object) => Children}} props */
function Labelled({ label, hint, control }) {
  const id = useId();
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      ${control({ id, "aria-describedby": hint ? `${id}-hint` : undefined })}
      ${hint && html`<small id="${id}-hint">${hint}</small>`}
    </div>
  `;
}

/** @param {TextProps & {tag?: string, children?: Children}} props */
export function TextField({ label, hint, value = "", onChange, tag = "input", children, ...attributes }) {
  const report = (/** @type {FieldEvent} */ event) => onChange(event.currentTarget.value);
  const control = (/** @type {object} */ ties) =>
    html`<${tag} value=${value} onInput=${report} autocomplete="off" ...${ties} ...${attributes}>${children}<//>`;
  return html`<${Labelled} label=${label} hint=${hint} control=${control} />`;
}

/** @param {TextProps} props */
export const TextArea = (props) => html`<${TextField} tag="textarea" rows="6" spellcheck=${false} ...${props} />`;

/** @param {TextProps} props Its value is the text as typed, which may be blank. */
export const NumberField = (props) => html`<${TextField} type="number" step="any" inputmode="decimal" ...${props} />`;

/** @param {TextProps & {options: (Option | {name: string, options: Option[]})[]}} props Options may be in groups. */
export function Select({ options, ...props }) {
  const option = (/** @type {Option} */ { id, name }) => html`<option key=${id} value=${id}>${name}</option>`;
  const choices = options.map((each) =>
    "options" in each ? html`<optgroup label=${each.name}>${each.options.map(option)}</optgroup>` : option(each),
  );
  return html`<${TextField} tag="select" ...${props}>${choices}<//>`;
}

/** @param {{label: string, value: boolean, onChange: (value: boolean) => void}} props */
export function Checkbox({ label, value, onChange, ...attributes }) {
  const report = (/** @type {FieldEvent} */ event) => onChange(event.currentTarget.checked);
  return html`
    <label class="check"><input type="checkbox" checked=${value} onChange=${report} ...${attributes} />${label}</label>
  `;
}

/** @param {TextProps & {options: Option[]}} props One of a few, all in sight. The label is for screen readers. */
export function Segments({ label, value, options, onChange }) {
  const group = useId();
  const segment = (/** @type {Option} */ { id, name }) => html`
    <label><input type="radio" name=${group} checked=${id === value} onChange=${() => onChange(id)} />${name}</label>
  `;
  return html`<div class="segments" role="radiogroup" aria-label=${label}>${options.map(segment)}</div>`;
}

/** @param {{label: string, hint?: string, onChange: (...files: File[]) => void}} props */
export function FileField({ label, hint, onChange, ...attributes }) {
  /** @param {FieldEvent} event */
  function report({ currentTarget }) {
    const chosen = [...(currentTarget.files ?? [])];
    if (chosen.length > 0) onChange(...chosen);
    // So that choosing the same file again, once mended, is a change.
    currentTarget.value = "";
  }
  const control = (/** @type {object} */ ties) =>
    html`<input type="file" onChange=${report} ...${ties} ...${attributes} />`;
  return html`<${Labelled} label=${label} hint=${hint} control=${control} />`;
}

/** @param {{label: string, value: number, least?: number, most?: number, onChange: (value: number) => void}} props */
export function Counter({ label, value, least = 0, most = Infinity, onChange }) {
  return html`
    <div class="counter" role="group" aria-label=${label}>
      <span>${label}</span>
      <${Button} repeats aria-label="Fewer: ${label}" disabled=${value <= least} onPress=${() => onChange(value - 1)}>−<//>
      <output>${value}</output>
      <${Button} repeats aria-label="More: ${label}" disabled=${value >= most} onPress=${() => onChange(value + 1)}>+<//>
    </div>
  `;
}
