// What each table has in one round, a table at a time.
import { useState } from "preact/hooks";
import { useAnswer } from "../client/answers.js";
import { BoardMap } from "../map/board-map.js";
import { PieceLabels } from "../map/labels.js";
import { Objectives, Shape, Zones } from "../map/overlay.js";
import { thingAt } from "../map/picking.js";
import { PieceFacts } from "../map/piece-facts.js";
import { Button } from "../parts/buttons.js";
import { Select } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { Link } from "../parts/link.js";
import { Answered } from "../parts/notices.js";
import { addressOfBoard, drawBoard } from "./drawing.js";
import { piecesInWords } from "./words.js";

/** @typedef {{announcement: Api["Announcement"], reveal: Api["Reveal"]}} OpenedRound */
/** @typedef {Awaited<ReturnType<typeof drawBoard>>} Drawn */

/** @param {OpenedRound & {tables: Api["TableDraw"][], number: number, onChoose: (number: number) => void}} props */
export function TableBoards({ tables, number, onChoose, ...round }) {
  const table = tables[number - 1] ?? tables[0];
  const areAlike = tables.every(({ seed }) => seed === table.seed);
  return html`
    ${tables.length > 1 && !areAlike && html`<${TablePicker} count=${tables.length} number=${table.number} onChoose=${onChoose} />`}
    ${tables.length > 1 && areAlike && html`<p>All ${tables.length} tables are alike in this round.</p>`}
    ${table.terrain ? html`<p>The terrain rolled: <strong>${table.terrain}</strong></p>` : html`<${Board} table=${table} ...${round} />`}
  `;
}

/** @param {{count: number, number: number, onChoose: (number: number) => void}} props */
function TablePicker({ count, number, onChoose }) {
  const options = Array.from({ length: count }, (_, index) => ({ id: String(index + 1), name: `Table ${index + 1}` }));
  const choose = (/** @type {string} */ id) => onChoose(Number(id));
  return html`
    <div class="event-picker">
      <${Select} label="Table" options=${options} value=${String(number)} onChange=${choose} />
      <${Button} repeats aria-label="Previous table" disabled=${number === 1} onPress=${() => onChoose(number - 1)}>‹<//>
      <${Button} repeats aria-label="Next table" disabled=${number === count} onPress=${() => onChoose(number + 1)}>›<//>
    </div>
  `;
}

/** @param {OpenedRound & {table: Api["TableDraw"]}} props */
function Board({ table, announcement, reveal }) {
  const drawn = useAnswer([table, reveal], (signal) => drawBoard(table, { announcement, reveal }, signal));
  return html`<${Answered} answer=${drawn}>${(/** @type {Drawn} */ value) => html`<${DrawnBoard} key=${value.table.seed} ...${value} />`}<//>`;
}

/** @param {Drawn} props */
function DrawnBoard({ table, layout, picture }) {
  const [tapped, setTapped] = useState(/** @type {import("../map/picking.js").Thing | undefined} */ (undefined));
  /** @type {(at: Point, inchesPerPixel: number) => void} */
  const tap = (at, inchesPerPixel) => setTapped(thingAt(layout, at, inchesPerPixel));
  return html`
    <${BoardMap} board=${layout.board} picture=${picture} label="The board of table ${table.number}" onTap=${tap}>
      <${Zones} zones=${layout.zones ?? []} />
      <${Objectives} objectives=${layout.objectives ?? []} />
      ${tapped && html`<${Shape} of=${tapped} look="chosen" />`}
      <${PieceLabels} layout=${layout} />
    <//>
    ${tapped && html`<${PieceFacts} thing=${tapped} legend=${layout.legend} />`}
    <p class="faded">${piecesInWords(table.pieces)}</p>
    ${table.link && html`<${Link} to=${addressOfBoard(table.link)}>Open this board, with its rules and set-up sheet<//>`}
  `;
}
