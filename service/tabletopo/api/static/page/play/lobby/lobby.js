// Where a player comes back to a game, joins one, or starts one.
import { html } from "../../parts/html.js";
import { Link } from "../../parts/link.js";
import { address } from "../../shell/address.js";
import { gameCalled, GAMES } from "../games.js";
import { AskingButton } from "../session/question.js";
import { gamesHere } from "../session/seats.js";
import { JoinForm } from "./join.js";
import { StartForm } from "./start.js";

export function Lobby() {
  const game = gameCalled(address.value.game);
  if (game) return html`<${StartForm} key=${game.id} game=${game} />`;
  const offer = (/** @type {import("../games.js").Game} */ { id, name, about }) => html`
    <li>
      <${Link} class="play-game" to=${{ view: "play", game: id }}><strong>${name}</strong><small>${about}</small><//>
    </li>
  `;
  return html`
    <div class="stack narrow">
      <h1>Play together</h1>
      <${GamesHere} />
      <section class="card">
        <h2>Start a game</h2>
        <ul class="play-list">${GAMES.map(offer)}</ul>
      </section>
      <${JoinForm} />
    </div>
  `;
}

function GamesHere() {
  const games = gamesHere();
  const open = games.filter(({ keeping }) => !keeping.seen?.isFinished);
  const finished = games.filter(({ keeping }) => keeping.seen?.isFinished);
  /** @param {typeof games} some */
  const list = (some) =>
    html`<ul class="play-list">${some.map((seats) => html`<${GameHere} key=${seats.id} seats=${seats} />`)}</ul>`;
  if (games.length === 0) return null;
  return html`
    <section class="card">
      <h2>Your games</h2>
      ${open.length > 0 && list(open)}
      ${finished.length > 0 && html`<details><summary>Finished</summary>${list(finished)}</details>`}
    </section>
  `;
}

/** @param {{seats: import("../session/seats.js").Seats}} props */
function GameHere({ seats }) {
  const { seen } = seats.keeping;
  const title = seen?.title ?? "Terrain set-up";
  const when = seen && new Date(seen.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return html`
    <li class="row spread">
      <span class="play-summary"><strong>${title}</strong>${seen && html`<small>${seen.players}, ${when}</small>`}</span>
      <span class="row">
        <${AskingButton} look="quiet" label="Forget" question="Forget this game?" yes="Yes, forget it" onYes=${() => seats.forget()}>
          This device gives up its seat, and nobody can get that back.
        <//>
        <${Link} class="button primary" to=${{ view: "play", session: seats.id }}>${seen?.isFinished ? "Open" : "Continue"}<//>
      </span>
    </li>
  `;
}
