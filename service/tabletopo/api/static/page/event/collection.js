// The club's terrain: read from its spreadsheet, and shown as it was read.
import { useRef, useState } from "preact/hooks";
import { useTask } from "../client/answers.js";
import { post } from "../client/api.js";
import { Button } from "../parts/buttons.js";
import { Checkbox, FileField, TextArea } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { FailureNotice } from "../parts/notices.js";
import { packsOf } from "./catalogue.js";
import { Remarks } from "./remarks.js";
import { StockList } from "./stock-list.js";

const EXAMPLE = "Name, Count, Size\nHill, 20, 12x8\nStone wall, 40, 6x1";

/** @param {import("./settings.js").DraftProps & {theme: string}} props */
export function Collection({ draft, change, theme }) {
  const stock = draft.stock ?? [];
  const [pasted, setPasted] = useState("");
  const given = useRef(/** @type {File | string} */ (""));
  const reading = useTask(stock, (signal) =>
    post("/v1/collections", { upload: given.current, query: packsOf(draft), signal }),
  );
  async function read(upload = given.current) {
    given.current = upload;
    const collection = await reading.run();
    if (collection) change({ stock: collection.stock, stockOnly: true });
  }
  const isAsRead = JSON.stringify(reading.value?.stock) === JSON.stringify(stock);
  return html`
    <${FileField}
      label="The club’s spreadsheet" onChange=${read}
      hint="CSV or Excel, with a name, a count and a size in each row. Without one, boards may ask for any pieces."
    />
    <details>
      <summary>Or paste its cells</summary>
      <div class="stack">
        <${TextArea} label="Rows of terrain" placeholder=${EXAMPLE} value=${pasted} onChange=${setPasted} />
        <${Button} disabled=${!pasted.trim()} onPress=${() => read(pasted)}>Read these rows<//>
      </div>
    </details>
    ${reading.pending && html`<p class="faded" role="status">Reading…</p>`}
    <${FailureNotice} failure=${reading.failure} retry=${read} />
    <${Remarks} sentences=${isAsRead ? reading.value?.warnings : []} />
    <${StockList} draft=${draft} change=${change} theme=${theme} />
    ${
      stock.length > 0 &&
      html`<${Checkbox} label="Stock only: this is all that we have" value=${Boolean(draft.stockOnly)} onChange=${(/** @type {boolean} */ stockOnly) => change({ stockOnly })} />`
    }
  `;
}
