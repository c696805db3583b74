// The tool that sites a crossing on the other player's long piece.
import { Segments } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { locate, onGrid } from "../../map/paths.js";
import { crossingOptions } from "./turn.js";

/** @param {import("./turn.js").Turn} turn */
const proposed = ({ state }) => /** @type {Api["Piece"] & {path: Point[]}} */ (state.proposal);

/** @type {import("./turn.js").Tool} */
export const crossing = {
  hint: (turn) => `Tap ${turn.opponent}’s ${proposed(turn).name.toLowerCase()} where you want to cross it.`,

  action: ({ draft }) => draft.shape && { type: "cross", kind: draft.form || undefined, at: draft.shape.at },

  tap: (turn, at) => turn.change({ shape: { at: onGrid(locate(proposed(turn).path, at).at) } }),

  draftOf(action) {
    const { kind, at } = /** @type {Api["CrossAction"]} */ (action);
    return { form: kind ?? "", shape: { at } };
  },

  Controls({ turn }) {
    const options = crossingOptions(turn, proposed(turn).kind);
    if (options.length < 2) return null;
    const pick = (/** @type {string} */ form) => turn.change({ form });
    return html`<${Segments} label="Crossing" options=${options} value=${turn.draft.form || options[0].id} onChange=${pick} />`;
  },
};
