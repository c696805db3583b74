// How a file was read, table by table, with the means to correct that.
import { useLayoutEffect, useState } from "preact/hooks";
import { Button, Form } from "../parts/buttons.js";
import { Select, TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { Notice } from "../parts/notices.js";
import { correct, correctionsOf, draft, submit } from "./draft.js";
import { TableOdds } from "./odds.js";
import { ColumnRoles, RowRoles } from "./roles.js";
import { capitalised, diceName, optionsOf } from "./words.js";

/** @type {Record<Api["TableLayout"], string>} */
const LAYOUTS = {
  down: "Down a column",
  across: "Along a row",
  inline: "In among the results",
  digits: "As tens and units, in two columns",
  grid: "Round a grid, tens down the side",
  flipped: "Round a grid, tens along the top",
};

/** @type {Record<Api["ImportFormat"], string>} */
const FORMATS = {
  text: "Plain text",
  csv: "CSV",
  tsv: "Columns parted by tabs",
  xlsx: "Excel",
  markdown: "Markdown",
  html: "HTML",
  foundry: "Foundry",
  roll20: "Roll20",
  pack: "A Tabletopo pack",
};

const MOST_NOTES_IN_SIGHT = 3;

/** The import tells a programmer which option to pass. Here, a button or a field does that. */
const ADVICE_ON_AN_OPTION = / If (?:(?! If ).)*, pass `[^`]*`\.$/;

/** @param {Api["Fault"]} fault */
const sentenceOf = ({ message }) =>
  message.replace(ADVICE_ON_AN_OPTION, "").replace("Pass `dice`.", "Give its dice below.");

/** @param {{imported: Api["ImportedPack"], stale: boolean}} props A stale reading can still be corrected. */
export function Reading({ imported: { tables, warnings, parts }, stale }) {
  const toldInParts = new Set(parts.flatMap(({ faults }) => faults.map(({ message }) => message)));
  const notes = warnings.filter(({ message }) => !toldInParts.has(message) && !ADVICE_ON_AN_OPTION.test(message));
  const tablesOf = (/** @type {Api["FilePart"]} */ part) => tables.filter(({ id }) => part.tables.includes(id));
  const preview = (/** @type {Api["Table"]} */ table) =>
    html`<${Preview} key=${table.id} table=${table} stale=${stale} startsOpen=${table === tables[0]} />`;
  return html`
    <${Notes} notes=${notes} />
    ${parts.length === 0 && tables.map(preview)}
    ${parts.map((part) => html`<${Part} key=${part.number} part=${part} tables=${tablesOf(part)}>${tablesOf(part).map(preview)}<//>`)}
  `;
}

/** @param {{notes: Api["Fault"][]}} props */
function Notes({ notes }) {
  if (notes.length === 0) return null;
  const sentences = notes.map((note) => html`<p>${sentenceOf(note)}</p>`);
  if (notes.length <= MOST_NOTES_IN_SIGHT) return html`<${Notice}>${sentences}<//>`;
  return html`<${Notice}><details><summary>${notes.length} things to check</summary><div class="stack">${sentences}</div></details><//>`;
}

/**
 * Its content is drawn only while it is open, since a file may hold 200 tables.
 * @param {{summary: string, startsOpen: boolean, children: Children}} props
 */
function Folded({ summary, startsOpen, children }) {
  const [isOpen, setOpen] = useState(startsOpen);
  // A correction can make this the first table, or bring a fault to mend.
  useLayoutEffect(() => {
    if (startsOpen) setOpen(true);
  }, [startsOpen]);
  const follow = (/** @type {{currentTarget: HTMLDetailsElement}} */ event) => setOpen(event.currentTarget.open);
  return html`<details open=${isOpen} onToggle=${follow}><summary>${summary}</summary>${isOpen && children}</details>`;
}

/** @param {{table: Api["Table"], stale: boolean, startsOpen: boolean}} props */
function Preview({ table, stale, startsOpen }) {
  const count = table.entries.length === 1 ? "1 result" : `${table.entries.length} results`;
  return html`
    <${Folded} summary="${table.name}: ${count} on ${diceName(table.dice)}" startsOpen=${startsOpen}>
      <div class="stack ${stale ? "stale" : ""}" inert=${stale}>
        ${table.text && html`<p class="faded tables-text">${table.text}</p>`}
        <${TableOdds} table=${table} />
      </div>
    <//>
  `;
}

/** @param {{part: Api["FilePart"], tables: Api["Table"][], children: Children}} props */
function Part({ part, tables, children }) {
  const faults = part.faults.map((fault) => html`<p>${sentenceOf(fault)}</p>`);
  const other = (/** @type {Api["OtherReading"]} */ { message, label, option, value }) => html`
    <${Notice}>
      <p>${message}</p>
      <${Button} onPress=${() => correct(part, option, value)}>${capitalised(label.replace(/^If /, ""))}<//>
    <//>
  `;
  return html`
    <div class="stack tables-part">
      ${faults.length > 0 && html`<${Notice} tone="bad">${faults}<//>`}
      ${part.otherReadings.map(other)}
      <${Folded} key="corrections" summary=${part.name ? `Correct “${part.name}”` : "Correct it"} startsOpen=${faults.length > 0}>
        <div class="stack">
          <${ColumnRoles} part=${part} />
          <${RowRoles} part=${part} />
          <${Dice} part=${part} read=${tables[0]?.dice} />
          <${Select} label="The rolls stand" options=${optionsOf(LAYOUTS)} value=${correctionsOf(part).layout ?? part.layout}
            onChange=${(/** @type {string} */ layout) => correct(part, "layout", layout)} />
        </div>
      <//>
      ${children}
    </div>
  `;
}

/** @param {{part: Api["FilePart"], read?: string}} props */
function Dice({ part, read }) {
  const given = correctionsOf(part).dice ?? "";
  const [typed, setTyped] = useState(given);
  useLayoutEffect(() => setTyped(given), [given]);
  return html`
    <${Form} class="tables-entry" onSubmit=${() => correct(part, "dice", typed.trim())}>
      <${TextField} label="Its dice" placeholder=${read} value=${typed} onChange=${setTyped} autocapitalize="off" />
      <${Button} type="submit">Use these<//>
    <//>
  `;
}

/** @param {{read?: Api["ImportFormat"]}} props It is there even if the file was refused, since that may be the cause. */
export function WholeFile({ read }) {
  const { corrections } = draft.value;
  const options = [
    { id: "", name: read && !corrections.format ? `As it looks: ${FORMATS[read]}` : "As it looks" },
    ...optionsOf(FORMATS),
  ];
  // Another format has other parts and rows.
  const choose = (/** @type {Api["ImportFormat"] | ""} */ format) => submit({ corrections: format ? { format } : {} });
  return html`
    <${Select} label="Read it as" options=${options} value=${corrections.format ?? ""} onChange=${choose} />
    ${Object.keys(corrections).length > 0 && html`<${Button} onPress=${() => submit({ corrections: {} })}>Undo my corrections<//>`}
  `;
}
