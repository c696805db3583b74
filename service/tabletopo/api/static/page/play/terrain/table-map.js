// The board so far, with the move that is being made drawn over it.
import { useAnswer } from "../../client/answers.js";
import { getFile } from "../../client/api.js";
import { BoardMap } from "../../map/board-map.js";
import { PieceLabels } from "../../map/labels.js";
import { Dot, Label, Objectives, Shape, Zones } from "../../map/overlay.js";
import { html } from "../../parts/html.js";
import { FailureNotice } from "../../parts/notices.js";

/** @param {{id: string, layout: Api["Layout"], children: Children}} props Other props go to the map. */
export function TableMap({ id, layout, children, ...handlers }) {
  const things = [...layout.pieces, ...layout.trails];
  const picture = useAnswer(things, async (signal) => ({
    blob: await getFile("/v1/sessions/{id}/map.svg", { path: { id }, query: { style: "plain" }, signal }),
    ids: things.map((thing) => thing.id),
  }));
  const unpainted = things.filter((thing) => !picture.value?.ids.includes(thing.id));
  return html`
    <${BoardMap} board=${layout.board} picture=${picture.value?.blob} label="The table" ...${handlers}>
      <${Zones} zones=${layout.zones} />
      ${unpainted.map((thing) => html`<${Shape} of=${thing} look="outlined" />`)}
      <${Objectives} objectives=${layout.objectives} />
      <${PieceLabels} layout=${layout} withIds />
      ${children}
    <//>
    <${FailureNotice} failure=${picture.failure} retry=${picture.run} />
  `;
}

/** @param {{piece: Api["Piece"]}} props A piece that does not stand yet. */
export function Ghost({ piece }) {
  return html`
    <${Shape} of=${piece} />
    ${piece.parts.map((part) => html`<${Shape} of=${part} look="outlined" />`)}
    ${piece.crossings.map(
      ({ outline, at, name }) => html`
        <polygon class="play-crossing" points=${outline?.join(" ")} />
        <${Label} at=${at}>${name}<//>
      `,
    )}
  `;
}

/** @param {{turn: import("./turn.js").Turn}} props The draft as the referee allows it, or else as it was drawn. */
export function Sketch({ turn: { draft, added, isRefused } }) {
  if (added) {
    return html`
      ${added.piece && html`<${Ghost} piece=${added.piece} />`}
      ${added.trails.map((trail) => html`<${Shape} of=${trail} />`)}
      ${added.objectives.map(({ at }) => html`<${Dot} at=${at} />`)}
    `;
  }
  const look = isRefused ? "wrong" : "outlined";
  return [draft.shape ?? {}, ...draft.trails].map((drawn) => {
    if (drawn.at) return html`<${Dot} at=${drawn.at} look=${look} />`;
    return (drawn.path || "outline" in drawn) && html`<${Shape} of=${drawn} look=${look} />`;
  });
}
