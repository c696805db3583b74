// Asking the server to finish a game, and answering another's request.
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../parts/buttons.js";
import { html } from "../../parts/html.js";
import { Notice } from "../../parts/notices.js";
import { toast } from "../../parts/toasts.js";
import { namesOf } from "./names.js";
import { AskingButton } from "./question.js";

/** @typedef {import("./connection.js").Connection} Connection */
/** @typedef {{connection: Connection, session: Api["Session"], words: import("../games.js").FinishWords | null}} Props */

/** @type {(connection: Connection, session: Api["Session"]) => number[]} The seats here that have not asked to finish. */
export const undecided = ({ seats }, { finishing }) => seats.held.filter((seat) => !finishing.includes(seat));

/** @type {(connection: Connection, seats: number[], type: "finish" | "withdraw-finish") => Promise<boolean>} */
export const sendForEach = (connection, seats, type) =>
  connection.actInTurn(seats.map((seat) => ({ seat, action: { type } })));

/** @param {Props} props */
export function FinishButton({ connection, session, words }) {
  const seats = undecided(connection, session);
  if (!words || session.status === "finished" || seats.length === 0) return null;
  const needsOthers = seats.length + session.finishing.length < session.players.length;
  return html`
    <${AskingButton}
      label=${words.ask} question="${words.ask}?" yes=${needsOthers ? "Yes, ask the others" : "Yes, finish"}
      onYes=${() => sendForEach(connection, seats, "finish")}
    >
      ${words.warning} ${needsOthers ? "It happens once every player agrees." : "This cannot be taken back."}
    <//>
  `;
}

/** @param {Props} props */
export function FinishRequests({ connection, session, words }) {
  const { finishing, players } = session;
  const asked = connection.seats.held.filter((seat) => finishing.includes(seat));
  const awaitsAnswer = useRef(false);
  useEffect(() => {
    const wasDeclined = awaitsAnswer.current && finishing.length === 0 && session.status === "active";
    if (wasDeclined) toast("Your request to finish was declined. Play goes on.");
    awaitsAnswer.current = words !== null && asked.length > 0;
  }, [finishing.length]);

  if (!words || finishing.length === 0) return null;
  const toAnswer = undecided(connection, session);
  const awaited = players.map(({ seat }) => seat).filter((seat) => !finishing.includes(seat));
  const alone = asked.find((seat) => players[seat - 1].canFinishAloneAt);

  const answers = html`
    <${Button} look="primary" onPress=${() => sendForEach(connection, toAnswer, "finish")}>Agree to finish<//>
    <${Button} onPress=${() => connection.act(toAnswer[0], { type: "decline-finish" })}>Decline, and play on<//>
  `;
  function withdraw() {
    awaitsAnswer.current = false;
    return sendForEach(connection, asked, "withdraw-finish");
  }
  const sentence =
    asked.length > 0
      ? `You have asked to ${words.asks}. That waits for ${namesOf(session, awaited)}.`
      : `${namesOf(session, finishing)} would like to ${words.asks}. ${words.warning}`;
  return html`
    <div class="play-request">
      <${Notice}>
        <p>${sentence}</p>
        <div class="row">
          ${toAnswer.length > 0 && answers}
          ${asked.length > 0 && html`<${Button} onPress=${withdraw}>Withdraw the request<//>`}
          ${alone && html`<${Button} onPress=${() => sendForEach(connection, [alone], "finish")}>Finish without them<//>`}
        </div>
      <//>
    </div>
  `;
}
