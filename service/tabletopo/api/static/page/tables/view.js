// The Tables view: roll tables by game, any dice, and tables of one's own.
import { html } from "../parts/html.js";
import { Link } from "../parts/link.js";
import { address } from "../shell/address.js";
import { DiceScreen } from "./dice.js";
import { ImportScreen } from "./importing.js";
import { PackScreen, TableList } from "./lists.js";
import { TableScreen } from "./table.js";

/** The first release showed this table where a link had a seed and named none. */
const TABLE_OF_OLD_LINKS = "jungle";

const SECTIONS = [
  { id: undefined, name: "By game" },
  { id: "dice", name: "Any dice" },
  { id: "import", name: "Add your own" },
];

export function TablesView() {
  const section = SECTIONS.find(({ id }) => id === address.value.section) ?? SECTIONS[0];
  const links = SECTIONS.map(
    ({ id, name }) => html`
      <${Link} to=${{ view: "tables", section: id }} aria-current=${id === section.id ? "true" : undefined}>${name}<//>
    `,
  );
  return html`
    <div class="stack tables">
      <nav class="tables-sections" aria-label="Tables and dice">${links}</nav>
      ${screenOf(section.id)}
    </div>
  `;
}

/** @param {string | undefined} section */
function screenOf(section) {
  if (section === "dice") return html`<${DiceScreen} />`;
  if (section === "import") return html`<${ImportScreen} />`;
  const { seed, packId, packVersion } = address.value;
  const table = address.value.table ?? (seed ? TABLE_OF_OLD_LINKS : undefined);
  // With a key, nothing of one table is left on show under another.
  if (table) return html`<${TableScreen} key=${[table, packId, packVersion].join()} id=${table} />`;
  return packId ? html`<${PackScreen} key=${packId} packId=${packId} />` : html`<${TableList} />`;
}
