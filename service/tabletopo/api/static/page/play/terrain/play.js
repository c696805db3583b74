// A terrain set-up in play.
import { useAnswer } from "../../client/answers.js";
import { get } from "../../client/api.js";
import { Shape } from "../../map/overlay.js";
import { thingAt } from "../../map/picking.js";
import { PieceFacts } from "../../map/piece-facts.js";
import { html } from "../../parts/html.js";
import { FailureNotice } from "../../parts/notices.js";
import { lengthOf } from "../../map/paths.js";
import { fingerReach } from "../drawing/places.js";
import { useStroke } from "../drawing/strokes.js";
import { useDraft } from "../session/draft.js";
import { turnHeadline } from "../session/names.js";
import { RollResult } from "../session/rolling.js";
import { Stage } from "../session/stage.js";
import { ConsentBar, ownChoice, ReviewBar, RollBar, Undo } from "./bars.js";
import { Legend } from "./legend.js";
import { MoveBar, MoveControls, useMove } from "./moving.js";
import { obstacles } from "./preview.js";
import { Result } from "./result.js";
import { Ghost, Sketch, TableMap } from "./table-map.js";

/** @type {Partial<Record<Api["SetupPhase"], string>>} */
const TASKS = {
  roll: "roll",
  place: "place",
  consent: "agree or refuse",
  crossing: "site a crossing",
  trails: "lay trails",
  objectives: "place a control point",
};

/** @param {import("../games.js").PlayProps} props */
export function TerrainPlay({ connection, session, extras }) {
  const { id } = session;
  const state = /** @type {Api["SetupState"]} */ (session.state);
  const { layout } = state;
  const props = { connection, session, state };
  const step = stepOf(session, state);
  const pack = useAnswer(id, (signal) => get("/v1/sessions/{id}/pack", { path: { id }, signal }));
  const move = useMove(props, pack.value, step);
  const [{ tapped }, choose] = useDraft(step, { tapped: /** @type {ReturnType<typeof thingAt>} */ (undefined) });

  /** @type {(at: Point, inchesPerPixel: number) => void} */
  function onTap(at, inchesPerPixel) {
    if (move) move.tool.tap(move.turn, at, fingerReach(inchesPerPixel));
    else choose({ tapped: thingAt(layout, at, inchesPerPixel) });
  }
  const pen = move?.tool.pen?.(move.turn);
  const { stroke, onDrag } = useStroke((points, inchesPerPixel) => pen?.(points, fingerReach(inchesPerPixel)), onTap);

  const outlined = move?.tool.source?.(move.turn) ?? tapped;
  const inTheWay = obstacles(layout, move?.preview.failure).filter((thing) => thing !== outlined);
  const scene = html`
    <${TableMap} id=${id} layout=${layout} onTap=${onTap} onDrag=${pen ? onDrag : undefined} tools=${rollOf(state)}>
      ${outlined && html`<${Shape} of=${outlined} look="chosen" />`}
      ${inTheWay.map((thing) => html`<${Shape} of=${thing} look="wrong" />`)}
      ${state.proposal && !move?.turn.added && html`<${Ghost} piece=${state.proposal} />`}
      ${move && html`<${Sketch} turn=${move.turn} />`}
      ${stroke && html`<${Shape} of=${{ path: stroke }} />`}
    <//>
    <${FailureNotice} failure=${pack.failure} retry=${pack.run} />
    ${tapped && html`<div class="card"><${PieceFacts} legend=${layout.legend} thing=${tapped} /></div>`}
  `;
  const isFull = !TASKS[state.phase];
  const result = isFull && html`<${Result} session=${session} layout=${layout} />`;
  return html`
    <${Stage}
      connection=${connection} step=${step} headline=${headlineOf(props)} scene=${scene}
      controls=${move ? html`<${MoveControls} ...${props} move=${move} />` : result}
      bar=${move ? html`<${MoveBar} ...${props} move=${move} drawn=${stroke && lengthOf(stroke)} />` : barOf(props)}
    >
      <${Legend} layout=${layout} />
      ${extras}
    <//>
  `;
}

/** @type {(session: Api["Session"], state: Api["SetupState"]) => string} Joining and asking to finish leave it as it is. */
function stepOf({ waitingFor }, { phase, turnsLeft, due, owed, objectivesLeft, layout }) {
  return JSON.stringify([
    waitingFor,
    phase,
    turnsLeft,
    due?.shortOnly,
    owed.length,
    objectivesLeft,
    layout.pieces.length,
  ]);
}

/** @param {import("./bars.js").Props} props */
function headlineOf({ connection, session, state }) {
  const mustCount = state.phase === "objectives" && state.objectivesLeft === null;
  const task = mustCount ? "roll for control points" : TASKS[state.phase];
  if (task) return turnHeadline(session, connection.seats.held, task);
  return state.phase === "review" ? "Look the table over" : "The table is set";
}

/** @param {Api["SetupState"]} state */
function rollOf({ phase, due, turnsLeft, layout }) {
  const left = html`<small>${turnsLeft} left to place</small>`;
  if (due?.roll) return html`<${RollResult} roll=${due.roll}>${left}<//>`;
  return (due || (phase === "roll" && layout.rolls.length > 0)) && left;
}

/** @param {import("./bars.js").Props} props */
function barOf(props) {
  const { connection, session, state } = props;
  const roll = ownChoice(connection, session, "roll");
  if (roll) return html`<${RollBar} ...${props} choice=${roll} />`;
  if (state.phase === "consent") return html`<${ConsentBar} ...${props} />`;
  if (state.phase === "review" && connection.seats.held.length > 0) return html`<${ReviewBar} ...${props} />`;
  return ownChoice(connection, session, "undo") && html`<div class="row fill"><${Undo} ...${props} /></div>`;
}
