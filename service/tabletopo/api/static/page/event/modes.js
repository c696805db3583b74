// How terrain changes from table to table, and from round to round.
import { html } from "../parts/html.js";

/** @type {{id: Api["Tournament"]["mode"], name: string, text: string}[]} */
const MODES = [
  {
    id: "standing",
    name: "Standing: set up once",
    text: "Each table’s terrain stands all day, and the scenario changes.",
  },
  { id: "same-map", name: "One map a round", text: "Every table is alike, and all are set up anew each round." },
  { id: "own-box", name: "Each table keeps its pieces", text: "They move each round, but never leave their table." },
  { id: "all-different", name: "All different", text: "A new board for every table in every round." },
];

/** @param {import("./settings.js").DraftProps} props */
export function Modes({ draft, change }) {
  const chosen = draft.mode ?? "same-map";
  // Only terrain that stands can be reset.
  const rounds = draft.rounds.map((round) => ({ ...round, reset: undefined }));
  const choices = MODES.map(
    ({ id, name, text }) => html`
      <label>
        <input type="radio" name="mode" checked=${id === chosen} onChange=${() => change({ mode: id, rounds })} />
        <span><strong>${name}</strong> <small>${text}</small></span>
      </label>
    `,
  );
  return html`<fieldset class="event-modes"><legend>The boards</legend>${choices}</fieldset>`;
}
