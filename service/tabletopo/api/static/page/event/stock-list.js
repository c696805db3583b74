// The collection as a list to correct: how many there are of each piece, and what it counts as.
import { useState } from "preact/hooks";
import { useAnswer } from "../client/answers.js";
import { get } from "../client/api.js";
import { Button } from "../parts/buttons.js";
import { NumberField, Select } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { FailureNotice } from "../parts/notices.js";
import { choices, nameIn, packsOf } from "./catalogue.js";
import { counted, sizeInWords } from "./words.js";

/** @typedef {Api["StockItemInput"]} Item */
/** @typedef {import("../parts/fields.js").Option} Option */

/** @param {import("./settings.js").DraftProps & {theme: string}} props */
export function StockList({ draft, change, theme }) {
  const stock = draft.stock ?? [];
  const query = packsOf(draft);
  const listed = useAnswer([theme, query], (signal) =>
    get("/v1/themes/{id}/kinds", { path: { id: theme }, query, signal }),
  );
  const kinds = listed.value?.kinds.map(({ kind, name }) => ({ id: kind, name })) ?? [];
  const total = stock.reduce((sum, { count }) => sum + Number(count ?? 1), 0);
  const add = (/** @type {string} */ kind) => change({ stock: [...stock, { kind, count: Number(draft.tables) || 1 }] });
  const rows = stock.map((item, index) => {
    const replace = (/** @type {Item[]} */ ...items) =>
      change({ stock: [...stock.slice(0, index), ...items, ...stock.slice(index + 1)] });
    return html`<${Row} item=${item} kinds=${kinds} onReplace=${replace} />`;
  });
  const list = html`
    <details open>
      <summary>The collection: ${counted(total, "piece")}</summary>
      <p class="event-stock-head faded" aria-hidden="true"><span>How many</span><span>Counts as</span></p>
      <ul class="event-list event-stock">${rows}</ul>
      <${Button} look="quiet" onPress=${() => change({ stock: [], stockOnly: false })}>Remove the collection<//>
    </details>
  `;
  return html`
    ${stock.length > 0 && list}
    <${Adder} kinds=${kinds} onAdd=${add} />
    ${listed.failure?.isPassing && html`<${FailureNotice} failure=${listed.failure} retry=${listed.run} />`}
  `;
}

/** @param {{item: Item, kinds: Option[], onReplace: (...items: Item[]) => void}} props */
function Row({ item, kinds, onReplace }) {
  const name = item.name ?? nameIn(kinds, item.kind);
  const size = sizeInWords(item.footprint);
  const title = `${name} ${size}`.trim();
  const setCount = (/** @type {number} */ count) => onReplace({ ...item, count });
  const setKind = (/** @type {string} */ kind) => onReplace({ ...item, kind });
  return html`
    <li>
      <div>${name} <small>${size && `${size}\u00a0in`}</small></div>
      <${NumberField} label="How many: ${title}" inputmode="numeric" value=${item.count ?? 1} onChange=${setCount} />
      <${Select} label="Counts as: ${title}" options=${choices("", kinds, item.kind).slice(1)} value=${item.kind} onChange=${setKind} />
      <${Button} look="quiet" aria-label="Leave out: ${title}" onPress=${() => onReplace()}>✕<//>
    </li>
  `;
}

/** @param {{kinds: Option[], onAdd: (kind: string) => void}} props */
function Adder({ kinds, onAdd }) {
  const [chosen, setChosen] = useState("");
  const kind = (kinds.find(({ id }) => id === chosen) ?? kinds[0])?.id;
  return html`
    <div class="event-picker">
      <${Select} label="Add pieces by hand" options=${kinds} value=${kind} onChange=${setChosen} />
      <${Button} disabled=${!kind} onPress=${() => onAdd(kind)}>Add<//>
    </div>
  `;
}
