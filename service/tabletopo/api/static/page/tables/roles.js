// What each column and row of a file was taken for, beside what it holds, so that it can be corrected.
import { Select } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { ANOTHER_RESULT, withRole } from "./corrections.js";
import { correct, correctionsOf } from "./draft.js";
import { optionsOf } from "./words.js";

/** @type {Record<Api["ColumnRole"] | typeof ANOTHER_RESULT, string>} */
const COLUMN_ROLES = {
  roll: "Roll",
  name: "Result",
  text: "Description",
  skip: "Leave out",
  weight: "Weight",
  min: "Lowest roll",
  max: "Highest roll",
  link: "Next table",
  [ANOTHER_RESULT]: "A table of its own",
};

/** @type {Record<Api["RowRole"], string>} */
const ROW_ROLES = {
  entry: "Result",
  more: "Carries on",
  header: "Headings",
  title: "Title",
  note: "Note",
  skip: "Leave out",
};

const CELLS_IN_A_SAMPLE = 3;

/** @param {(string | undefined)[]} cells */
const joined = (cells) => cells.filter(Boolean).join(" · ");

/** @param {{part: Api["FilePart"]}} props */
export function ColumnRoles({ part }) {
  const said = correctionsOf(part).columns?.split(",") ?? [];
  const roles = part.columns.map((role, place) => said[place] ?? role);
  const samples = part.rows.filter(({ role }) => role === "header" || role === "entry").slice(0, CELLS_IN_A_SAMPLE);

  /** @type {(role: string, place: number) => Children} */
  function column(role, place) {
    const sample = joined(samples.map(({ cells }) => cells[place]));
    const choose = (/** @type {string} */ chosen) => correct(part, "columns", withRole(roles, place, chosen).join(","));
    return html`
      <${Select} label="Column ${place + 1}" hint=${sample} options=${optionsOf(COLUMN_ROLES)} value=${role} onChange=${choose} />
    `;
  }
  return html`<div class="tables-roles" role="group" aria-label="Columns">${roles.map(column)}</div>`;
}

/** @param {{part: Api["FilePart"]}} props */
export function RowRoles({ part }) {
  // In any other layout the rows have been rearranged, and are not the file’s own.
  if (part.layout !== "down") return null;
  const said = correctionsOf(part).rows ?? {};

  /** @param {Api["ShownRow"]} shown */
  function row({ number, role, cells }) {
    const choose = (/** @type {string} */ chosen) => correct(part, "rows", `${number}:${chosen}`);
    return html`
      <${Select} key=${number} label="Row ${number}" hint=${joined(cells)} options=${optionsOf(ROW_ROLES)}
        value=${said[number] ?? role} onChange=${choose} />
    `;
  }
  return html`
    <div class="tables-roles" role="group" aria-label="Rows">${part.rows.map(row)}</div>
    ${part.rowsNotShown > 0 && html`<small>And ${part.rowsNotShown} more rows.</small>`}
  `;
}
