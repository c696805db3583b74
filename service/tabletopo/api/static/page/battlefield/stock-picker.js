// The pieces that a player owns, picked from the theme's list or read from a spreadsheet.
import { useRef } from "preact/hooks";
import { useTask } from "../client/answers.js";
import { post } from "../client/api.js";
import { Button } from "../parts/buttons.js";
import { Checkbox, FileField, Select } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { Answered, FailureNotice, Notice } from "../parts/notices.js";
import { queryFor, useKinds } from "./catalogue.js";
import { asEntry, entriesOf, onlyOfKinds, readPlain, withCount } from "./stock.js";

/** @typedef {{form: import("./form.js").RecipeForm}} Props */

const COUNTS_OFFERED = 12;

/** @param {Props} props */
export function StockPicker({ form }) {
  const kinds = useKinds(form.values);
  const listed = entriesOf(form.values.stock).length;
  const setOnly = (/** @type {boolean} */ isOnly) => form.type({ stockOnly: isOnly ? "true" : "" });
  return html`
    <details>
      <summary>The pieces you own${listed > 0 && ` (${listed} listed)`}</summary>
      <div class="stack">
        <${Answered} answer=${kinds}>${() => html`<${Counts} form=${form} kinds=${kinds.value} />`}<//>
        <${Checkbox} label="I own nothing else" value=${form.values.stockOnly === "true"} onChange=${setOnly} />
        <${Spreadsheet} form=${form} />
      </div>
    </details>
  `;
}

/** @param {Props & {kinds: {kind: string, name: string}[]}} props */
function Counts({ form, kinds }) {
  const { stock, stockOnly } = form.values;
  const entries = entriesOf(stock);

  /** @param {{kind: string, name: string}} piece */
  function countOf({ kind, name }) {
    const count = entries.map(readPlain).find((entry) => entry.kind === kind)?.count ?? "";
    const numbers = new Set([...Array(COUNTS_OFFERED + 1).keys(), Number(count)]);
    const unlisted = { id: "", name: stockOnly === "true" ? "Not listed" : "Any number" };
    const options = [unlisted, ...[...numbers].map((number) => ({ id: String(number), name: String(number) }))];
    const change = (/** @type {string} */ text) => form.type({ stock: withCount(stock, kind, text) });
    return html`<${Select} key=${kind} label=${name} options=${options} value=${count} onChange=${change} />`;
  }

  /** @param {string} entry */
  function described(entry) {
    const remove = () => form.type({ stock: entries.filter((other) => other !== entry).join(",") });
    return html`
      <div class="row spread">
        <span>${entry.replace(/:(\d+)$/, " × $1")}</span>
        <${Button} look="quiet" aria-label="Remove ${entry}" onPress=${remove}>Remove<//>
      </div>
    `;
  }

  const others = entries.filter((entry) => !kinds.some(({ kind }) => kind === readPlain(entry).kind));
  return html`<div class="battlefield-stock">${kinds.map(countOf)}${others.map(described)}</div>`;
}

/** @param {Props} props */
function Spreadsheet({ form }) {
  const chosen = useRef(new Blob());
  const query = { theme: form.values.theme ?? "", ...queryFor(form.values) };
  const reading = useTask(query, async (signal) => {
    const { stock, warnings } = await post("/v1/collections", { query, upload: chosen.current, signal });
    form.type({ stock: stock.map(asEntry).join(","), stockOnly: "true" });
    return warnings;
  });
  /** @param {File} file */
  function read(file) {
    chosen.current = file;
    reading.run();
  }
  const warnings = reading.stale || reading.failure ? [] : (reading.value ?? []);
  return html`
    <${FileField} label="Or open your club’s list" hint="A spreadsheet with a row for each sort of piece." onChange=${read} />
    <${FailureNotice} failure=${reading.failure} retry=${reading.run} />
    ${warnings.length > 0 && html`<${Notice}>${warnings.map((warning) => html`<p>${warning}</p>`)}<//>`}
  `;
}

/**
 * Stands in for a refusal, if its cause is a stock that was made for another theme.
 * @param {Props & {children: Children}} props
 */
export function ForeignStock({ form, children }) {
  const kinds = useKinds(form.values);
  if (kinds.pending) return null;
  const stock = onlyOfKinds(form.values.stock, kinds.value ?? []);
  if (kinds.failure || stock === entriesOf(form.values.stock).join(",")) return children;
  const drop = () => form.apply(stock ? { stock } : { stock, stockOnly: "" });
  return html`
    <${Notice} tone="bad">
      <p>Some of the pieces that you listed have no place in this theme.</p>
      <${Button} onPress=${drop}>Leave them out<//>
    <//>
  `;
}
