// A Warlord reveal in play.
import { Button } from "../../parts/buttons.js";
import { TextArea } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { useDraft } from "../session/draft.js";
import { nameOf, turnHeadline } from "../session/names.js";
import { RollResult } from "../session/rolling.js";
import { Stage } from "../session/stage.js";
import { Referee } from "./referee.js";
import { canSeal, SealCheck, sealOf } from "./seals.js";

/** @param {import("../games.js").PlayProps} props */
export function WarlordPlay({ connection, session, extras }) {
  const { decks, terrain } = /** @type {Api["WarlordState"]} */ (session.state);
  const { held } = connection.seats;
  const seat = session.waitingFor.find((each) => held.includes(each));
  const step = terrain ? "revealed" : `lock/${seat}`;
  const [{ list }, change] = useDraft(step, { list: "" });

  const whileUnlocked = terrain ? "Not locked" : "Choosing a deck";
  const deck = (/** @type {Api["Deck"]} */ { seat, locked, deckHash }) => html`
    <li class="play-deck ${locked ? "locked" : ""}">
      <strong>${nameOf(session, seat)}</strong>
      <span>${locked ? "Locked" : whileUnlocked}${deckHash && " and sealed"}</span>
    </li>
  `;
  const isSealed = decks.some(({ deckHash }) => deckHash);
  const scene = html`
    ${terrain ? html`<${Terrain} roll=${terrain} />` : html`<p class="play-terrain hidden">The terrain is hidden until every deck is locked.</p>`}
    <ul class="play-decks" aria-label="Decks">${decks.map(deck)}</ul>
  `;
  const sealing = html`
    <details>
      <summary>Seal the deck’s list</summary>
      <${TextArea}
        label="The deck’s list" value=${list} onChange=${(/** @type {string} */ list) => change({ list })}
        hint="Optional. Only its digest is sent. Show the list after the game, and the others can check it."
      />
    </details>
  `;
  const afterwards =
    terrain &&
    html`
    <${Referee} id=${session.id} terrain=${terrain} />
    ${canSeal && isSealed && html`<${SealCheck} session=${session} decks=${decks} />`}
  `;
  const lock = async () => seat && connection.act(seat, { type: "lock", deckHash: await sealOf(list) });
  const bar =
    seat &&
    html`
    <p>A locked deck may not be changed.</p>
    <${Button} look="primary" onPress=${lock}>Lock ${held.length > 1 ? `${nameOf(session, seat)}’s` : "my"} deck<//>
  `;
  return html`
    <${Stage}
      connection=${connection} step=${step} scene=${scene} controls=${afterwards || (seat && canSeal && sealing)} bar=${bar}
      headline=${terrain ? "The terrain is revealed" : turnHeadline(session, held, "lock a deck")}
    >
      ${extras}
    <//>
  `;
}

/** @param {{roll: Api["Roll"]}} props */
function Terrain({ roll }) {
  return html`
    <div class="play-terrain">
      <${RollResult} roll=${roll} />
      <p>${roll.entry.text}</p>
      ${roll.entry.rulings.map((ruling) => html`<small>Our ruling: ${ruling}</small>`)}
    </div>
  `;
}
