// Why the board on show is not the one that was wanted, and the way on.
import { html } from "../parts/html.js";
import { FailureNotice, Notice } from "../parts/notices.js";
import { lacksItsEdits } from "./steps.js";
import { ForeignStock } from "./stock-picker.js";

/** @typedef {import("../client/answers.js").Answer<unknown>} Answer */

const EDITS_ARE_MISSING =
  "This address was copied from a board with changes that were not saved, so it shows the board without them.";

/** @param {{board: Answer, catalogue: Answer, form: import("./form.js").RecipeForm}} props */
export function Troubles({ board, catalogue, form }) {
  const failed = [board, catalogue].filter(({ failure }) => failure);
  const retry = () => Promise.all(failed.map(({ run }) => run()));
  const refusal = html`<${FailureNotice} failure=${failed[0]?.failure} retry=${retry} />`;
  const lacksAKind = board.failure?.faults.some(
    ({ rule, where }) => rule === "unknown-id" && where?.startsWith("stock"),
  );
  return html`
    ${lacksAKind ? html`<${ForeignStock} form=${form}>${refusal}<//>` : refusal}
    ${lacksItsEdits() && html`<${Notice}>${EDITS_ARE_MISSING}<//>`}
  `;
}
