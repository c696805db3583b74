// What surrounds any game in play: the tie to its session, its seats, and requests to finish.
import { useEffect, useMemo } from "preact/hooks";
import { html } from "../../parts/html.js";
import { Link } from "../../parts/link.js";
import { Loading, Notice } from "../../parts/notices.js";
import { fragment } from "../../shell/address.js";
import { gameCalled } from "../games.js";
import { JoinForm } from "../lobby/join.js";
import { Connection } from "./connection.js";
import { FinishButton, FinishRequests } from "./finishing.js";
import { Invitations } from "./invitations.js";
import { namesOf } from "./names.js";
import { Players } from "./players.js";
import { SeatLink } from "./seat-link.js";

/** @param {{id: string}} props */
export function SessionView({ id }) {
  const connection = useMemo(() => new Connection(id), [id]);
  useEffect(() => {
    connection.open((session) => gameCalled(session.procedure)?.hasLooseEnds?.(session) ?? false);
    return () => connection.close();
  }, [connection]);

  const session = connection.session.value;
  const failure = connection.failure.value;
  if (failure) return html`<${Gone} failure=${failure} />`;
  if (!session) return html`<${Loading}>${connection.isLost.value ? "No connection. Trying again…" : "Loading…"}<//>`;
  return html`<${Seated} connection=${connection} session=${session} />`;
}

/** @param {{failure: import("../../client/failure.js").Failure}} props */
function Gone({ failure }) {
  const reason = "It may have expired or been deleted, or the link may be cut off.";
  return html`
    <div class="card narrow">
      <h1>There is no such game</h1>
      <p>${["not-found", "invalid"].includes(failure.code) ? reason : failure.message}</p>
      <${Link} to=${{ view: "play" }}>Start or join another<//>
    </div>
  `;
}

/** @param {{connection: Connection, session: Api["Session"]}} props */
function Seated({ connection, session }) {
  const { seats } = connection;
  const game = /** @type {import("../games.js").Game} */ (gameCalled(session.procedure));
  const { join, token } = fragment.value;
  const isWatching = seats.held.length === 0;

  // A seat can go only by a code. One that was made here may be used at any version, and another's shows as a claim.
  const mayMove = seats.held.some((seat) => seats.keeping.codes?.[seat]);
  const claims = session.players.map(({ claimed }) => claimed).join();
  useEffect(() => void connection.checkSeats(), [claims, mayMove && session.version]);

  useEffect(() => {
    if (isWatching) return;
    const everySeat = session.players.map(({ seat }) => seat);
    const players = namesOf(session, everySeat);
    seats.keep({ seen: { title: game.name, players, isFinished: session.status === "finished", at: Date.now() } });
  }, [session, isWatching]);

  if (join) return html`<${JoinForm} key=${join} code=${join} session=${session} title=${game.name} />`;
  if (token) return html`<${SeatLink} key=${token} token=${token} session=${session} seats=${seats} />`;

  const shared = { connection, session, words: game.finishWords(session) };
  const extras = html`<${Players} ...${shared}><${FinishButton} ...${shared} /><//>`;
  return html`
    ${isWatching && html`<${Watching} hasMoved=${seats.keeping.hasMoved} />`}
    <${Invitations} ...${shared} />
    <${FinishRequests} ...${shared} />
    <${game.Play} connection=${connection} session=${session} extras=${extras} />
  `;
}

/** @param {{hasMoved?: boolean}} props */
function Watching({ hasMoved }) {
  return html`
    <${Notice}>
      <p>
        ${hasMoved && "Your seat is now on another device. "}<strong>You are watching.</strong>${" "}
        To play, <${Link} to=${{ view: "play" }}>join with a code<//> from a player’s phone.
      </p>
    <//>
  `;
}
