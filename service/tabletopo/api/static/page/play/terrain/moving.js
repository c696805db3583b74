// The turn of a player who places something: the draft, its preview, and the controls that go with them.
import { useAnswer } from "../../client/answers.js";
import { Button } from "../../parts/buttons.js";
import { html } from "../../parts/html.js";
import { Notice } from "../../parts/notices.js";
import { useDraft } from "../session/draft.js";
import { opponentOf } from "../session/names.js";
import { showScene } from "../session/stage.js";
import { inches } from "../typed.js";
import { ownChoice, Undo } from "./bars.js";
import { controlPoints } from "./control-points.js";
import { crossing } from "./crossing.js";
import { placing } from "./placing.js";
import { additions, Objection, Verdict } from "./preview.js";
import { trails } from "./trails.js";
import { BLANK_DRAFT } from "./turn.js";

/** @typedef {import("./bars.js").Props} Props */
/** @typedef {NonNullable<ReturnType<typeof useMove>>} Move */

/** @type {Partial<Record<Api["SetupPhase"], import("./turn.js").Tool>>} */
const TOOLS = { place: placing, crossing, trails, objectives: controlPoints };
const SUGGESTED = ["place", "cross", "trails", "objective"];

/**
 * Null unless a seat on this device has something to place.
 * @param {Props} props
 * @param {Api["SessionPack"] | undefined} pack
 * @param {string} step
 */
export function useMove({ connection, session, state }, pack, step) {
  const [seat] = session.waitingFor;
  const isOurs = connection.seats.held.includes(seat) && !ownChoice(connection, session, "roll");
  const tool = isOurs && pack ? TOOLS[state.phase] : undefined;
  const [draft, change] = useDraft(step, BLANK_DRAFT);
  const opponent = opponentOf(session, seat);
  const features = new Map(pack?.features.map((feature) => [feature.kind, feature]));
  const drafting = { state, features, theme: pack?.themes[0], opponent, draft, change };

  const action = tool?.action(drafting) ?? null;
  const preview = useAnswer(action && [step, action], async (signal) => {
    const after = await connection.preview(seat, /** @type {Api["ActionInput"]} */ (action), signal);
    return additions(state, /** @type {Api["SetupState"]} */ (after.state));
  });
  const added = preview.stale || preview.failure || !action ? undefined : preview.value;
  const isRefused = Boolean(preview.failure && !preview.failure.isPassing);
  return tool ? { seat, tool, action, preview, turn: { ...drafting, added, isRefused } } : null;
}

/** @param {Props & {move: Move}} props */
export function MoveControls({ session, move: { seat, tool, turn } }) {
  const suggestions = session.choices.filter(
    (choice) => choice.seat === seat && SUGGESTED.includes(choice.action.type),
  );
  /** @param {Api["Choice"]} choice */
  function suggestion({ id, label, action }) {
    function show() {
      turn.change(tool.draftOf(action));
      showScene();
    }
    return html`<${Button} key=${id} onPress=${show}>${label}<//>`;
  }
  const list = html`
    <div class="play-suggestions" role="group" aria-label="Suggestions">
      <h2>Suggestions</h2>
      ${suggestions.map(suggestion)}
    </div>
  `;
  return html`${tool.Controls && html`<${tool.Controls} turn=${turn} />`}${suggestions.length > 0 && list}`;
}

/** @param {Props & {move: Move, drawn: number | null}} props `drawn` is the inches of a stroke that is under way. */
export function MoveBar({ move: { seat, tool, turn, action, preview }, drawn, ...props }) {
  const { connection, session, state } = props;
  const { added, opponent } = turn;
  const skip = ownChoice(connection, session, "skip");
  const refused =
    state.due?.shortOnly &&
    !action &&
    html`
    <${Notice}>${opponent} refused the long one. It may be ${inches(state.due.longestShort)} at most.<//>
  `;

  function status() {
    if (drawn !== null) return `${Math.round(drawn)} in`;
    if (added) return html`<${Verdict} added=${added} opponent=${opponent} />`;
    return action ? "Asking the referee…" : tool.hint(turn);
  }
  return html`
    ${refused}
    ${preview.failure && drawn === null ? html`<${Objection} answer=${preview} />` : html`<p role="status">${status()}</p>`}
    <div class="row fill">
      <${Undo} ...${props} />
      ${skip && html`<${Button} onPress=${() => connection.act(seat, skip.action)}>${skip.label}<//>`}
      <${Button} look="primary" disabled=${!added} onPress=${() => action && connection.act(seat, action)}>Confirm<//>
    </div>
  `;
}
