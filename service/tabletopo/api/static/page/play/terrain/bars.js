// The foot of the screen in the phases that need no map: rolling, consenting and accepting the table.
import { Button } from "../../parts/buttons.js";
import { html } from "../../parts/html.js";
import { lengthOf } from "../../map/paths.js";
import { sendForEach, undecided } from "../session/finishing.js";
import { namesOf, opponentOf } from "../session/names.js";
import { RollForm } from "../session/rolling.js";
import { inches } from "../typed.js";

/** @typedef {import("../session/connection.js").Connection} Connection */
/** @typedef {{connection: Connection, session: Api["Session"], state: Api["SetupState"]}} Props */

/** @type {(connection: Connection, session: Api["Session"], type: string) => Api["Choice"] | undefined} */
export const ownChoice = ({ seats }, { choices }, type) =>
  choices.find(({ seat, action }) => action.type === type && seats.held.includes(seat));

/** @param {Props} props */
export function Undo({ connection, session, state }) {
  const choice = ownChoice(connection, session, "undo");
  if (!choice) return null;
  const { seat } = choice;
  // Whoever has accepted the table accepted it as it was.
  const acceptances = state.phase === "review" ? session.finishing : [];
  const type = acceptances.includes(seat) ? "withdraw-finish" : "decline-finish";
  /** @type {{seat: number, action: Api["ActionInput"]}[]} */
  const clearing = acceptances.length > 0 ? [{ seat, action: { type } }] : [];
  return html`<${Button} onPress=${() => connection.actInTurn([...clearing, choice])}>Undo<//>`;
}

/** @param {Props & {choice: Api["Choice"]}} props */
export function RollBar({ choice, ...props }) {
  const roll = (/** @type {number[] | undefined} */ dice) => props.connection.act(choice.seat, { type: "roll", dice });
  return html`
    <${RollForm} byHand=${props.state.handDice} onRoll=${roll} beside=${html`<${Undo} ...${props} />`}>${choice.label}<//>
  `;
}

/** @param {Props} props */
export function ConsentBar(props) {
  const { connection, session, state } = props;
  const [seat] = session.waitingFor;
  const length = inches(lengthOf(state.proposal?.path ?? []));
  const limit = inches(state.due?.longestShort ?? 0);
  const answer = (/** @type {boolean} */ agree) => () => connection.act(seat, { type: "consent", agree });
  const answers = html`
    <${Button} onPress=${answer(false)}>Refuse<//>
    <${Button} look="primary" onPress=${answer(true)}>Agree<//>
  `;
  return html`
    <p>
      ${opponentOf(session, seat)}’s ${state.proposal?.name.toLowerCase()} is <strong>${length}</strong> long.${" "}
      Without consent, it may be ${limit}.
    </p>
    <div class="row fill"><${Undo} ...${props} />${connection.seats.held.includes(seat) && answers}</div>
  `;
}

/** @param {Props} props */
export function ReviewBar(props) {
  const { connection, session } = props;
  const seats = undecided(connection, session);
  const accepted = session.finishing.length > 0 && `${namesOf(session, session.finishing)} has accepted the table.`;
  const accept = html`<${Button} look="primary" onPress=${() => sendForEach(connection, seats, "finish")}>Accept the table<//>`;
  const withdraw = html`
    <${Button} onPress=${() => sendForEach(connection, connection.seats.held, "withdraw-finish")}>Take that back<//>
  `;
  return html`
    <p role="status">${accepted || "All is placed. The last move can be undone until you both accept."}</p>
    <div class="row fill"><${Undo} ...${props} />${seats.length > 0 ? accept : withdraw}</div>
  `;
}
