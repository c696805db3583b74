// What a piece or a trail does in play, in the legend's words.
import { html } from "../parts/html.js";
import { distance } from "./geometry.js";
import { lengthOf } from "./paths.js";
import { isPiece, nameOf } from "./picking.js";

/** @param {{thing: import("./picking.js").Thing, legend?: Api["LegendEntry"][] | null}} props */
export function PieceFacts({ thing, legend }) {
  const entries = legend ?? [];
  const own = entries.find(({ kind, pieces }) => (isPiece(thing) ? pieces.includes(thing.id) : kind === "trail"));
  const kindsOnIt = isPiece(thing) ? [...thing.crossings, ...thing.parts].map(({ kind }) => kind) : [];
  const onIt = [...new Set(kindsOnIt)].flatMap((kind) => entries.find((entry) => entry.kind === kind) ?? []);
  return html`
    <div class="piece-facts" role="status">
      <h2>${nameOf(thing)} <small>${thing.id} · ${sizeOf(thing)}</small></h2>
      ${own && html`<p>${own.inPlay}</p>`}
      ${onIt.map(({ name, inPlay }) => html`<p class="faded"><b>${name}:</b> ${inPlay}</p>`)}
    </div>
  `;
}

/** @param {import("./picking.js").Thing} thing */
function sizeOf(thing) {
  if (thing.path) return `${Math.round(lengthOf(thing.path))} in long`;
  const outline = isPiece(thing) ? thing.outline : [];
  const across = Math.max(...outline.flatMap((one) => outline.map((other) => distance(one, other))));
  return `${Math.round(across)} in across`;
}
