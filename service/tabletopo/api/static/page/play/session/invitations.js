// The seats that a host still holds for others.
import { useEffect, useRef } from "preact/hooks";
import { html } from "../../parts/html.js";
import { toast } from "../../parts/toasts.js";
import { JoinCode } from "./join-code.js";
import { nameOf, namesOf } from "./names.js";
import { AskingButton } from "./question.js";

/** @param {{connection: import("./connection.js").Connection, session: Api["Session"]}} props */
export function Invitations({ connection: { seats }, session }) {
  const empty = session.players.filter(({ seat, claimed }) => seats.spare[seat] && !claimed);
  const isUntouched = session.version === 1 + session.players.filter(({ claimed }) => claimed).length;
  useNewsOfArrivals(session, empty);
  if (session.status === "finished") return null;
  return empty.map(({ seat }, index) => {
    const name = nameOf(session, seat);
    return html`
      <details key=${seat} class="card narrow play-invitation" open=${isUntouched && index === 0}>
        <summary>Invite ${name}</summary>
        <div class="stack">
          <${JoinCode} seats=${seats} seat=${seat} />
          <${AskingButton}
            label="Play this seat here" question="Play for ${name} here?" yes="Yes, share this device"
            onYes=${() => seats.take(seat, seats.spare[seat])}
          >
            You will pass this device between you. The seat can still move to another phone later, under Players.
          <//>
        </div>
      </details>
    `;
  });
}

/** @type {(session: Api["Session"], empty: Api["Session"]["players"]) => void} */
function useNewsOfArrivals(session, empty) {
  const awaited = useRef(/** @type {number[]} */ ([]));
  useEffect(() => {
    const arrived = awaited.current.filter((seat) => session.players[seat - 1].claimed);
    if (arrived.length > 0) toast(`${namesOf(session, arrived)} joined the game.`);
    awaited.current = empty.map(({ seat }) => seat);
  });
}
