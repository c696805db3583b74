// A battle beside a toxic river, in play.
import { useRef } from "preact/hooks";
import { BoardMap } from "../../map/board-map.js";
import { html } from "../../parts/html.js";
import { fingerReach } from "../drawing/places.js";
import { useDraft } from "../session/draft.js";
import { listed, turnHeadline } from "../session/names.js";
import { RollResult } from "../session/rolling.js";
import { showScene, Stage } from "../session/stage.js";
import { FallBar, FallControls, FallTokens, mark, NO_FALLS } from "./falling.js";
import { Fighters, News } from "./fighters.js";
import { chosenLanding, LandingBar } from "./landing.js";
import { boardOf, Scenery } from "./scenery.js";
import { FighterToken, Landings, Token } from "./tokens.js";

/** @param {import("../games.js").PlayProps} props */
export function RiverPlay({ connection, session, extras }) {
  const state = /** @type {Api["RiverState"]} */ (session.state);
  const { river, fighters } = state;
  const { held } = connection.seats;
  const props = { connection, session, state };
  const toLand = fighters.filter(({ status }) => status === "landing");
  const step = JSON.stringify([session.status, state.turn, fighters.map(({ status, roll }) => [status, roll?.index])]);

  // Falls that are being typed outlast the other player's moves.
  const [draft, change] = useDraft("falls", NO_FALLS);
  const [{ picked, tapped }, choose] = useDraft(step, { picked: "", tapped: /** @type {Point | null} */ (null) });
  const lastMoved = useLastMoved(fighters);
  const ownToLand = toLand.filter(({ owner }) => held.includes(owner));
  const lander = ownToLand.find(({ name }) => name === picked) ?? ownToLand.at(0);
  const followed = fighters.find(({ name }) => name === picked) ?? lander ?? toLand.at(0) ?? lastMoved;
  const seat = toLand.length === 0 ? session.waitingFor.find((each) => held.includes(each)) : undefined;
  const falling = seat ? { ...props, seat, step, draft, change } : null;

  /** @type {(at: Point, inchesPerPixel: number) => void} */
  function onTap(at, inchesPerPixel) {
    if (lander) choose({ tapped: at });
    else if (falling) mark(falling, at, fingerReach(inchesPerPixel));
  }
  /** @param {string} name */
  function follow(name) {
    choose({ picked: name, tapped: null });
    showScene();
  }

  /** @param {Api["Fighter"]} fighter */
  const token = (fighter) => html`
    <${FighterToken}
      key=${fighter.name} river=${river} fighter=${fighter} isFollowed=${fighter === followed || fighter === lander}
      at=${fighter === lander ? chosenLanding(river, fighter, tapped).point : undefined}
    />
  `;
  const board = boardOf(river);
  const landing = lander ?? (followed?.status === "landing" && followed);
  const latest = followed?.roll && html`<${RollResult} roll=${followed.roll} />`;
  const scene = html`
    <${BoardMap} board=${board} label="The river" onTap=${onTap} tools=${latest}>
      <${Scenery} board=${board} river=${river} />
      ${landing && html`<${Landings} river=${river} fighter=${landing} />`}
      ${(draft.models ?? state.enemies).map((model) => html`<${Token} at=${model.at} seat=${model.seat} look="model" />`)}
      ${fighters.map(token)}
      ${falling && html`<${FallTokens} ...${falling} />`}
    <//>
    ${followed && html`<${News} river=${river} fighter=${followed} />`}
  `;
  const landingBar = lander && html`<${LandingBar} ...${props} fighter=${lander} tapped=${tapped} />`;
  return html`
    <${Stage}
      connection=${connection} step=${falling ? "falls" : step} headline=${headlineOf(session, state, held)} scene=${scene}
      controls=${falling && html`<${FallControls} ...${falling} />`}
      bar=${falling ? html`<${FallBar} ...${falling} />` : landingBar}
    >
      <${Fighters} ...${props} followed=${followed} onFollow=${follow} />
      ${extras}
    <//>
  `;
}

/** @param {Api["Fighter"][]} fighters Gives the one to whom something last happened, or on opening, who last rolled. */
function useLastMoved(fighters) {
  const seen = useRef({ texts: /** @type {string[]} */ ([]), name: "" });
  const texts = fighters.map((fighter) => JSON.stringify(fighter));
  const changed = fighters.filter((_, index) => !seen.current.texts.includes(texts[index]));
  const latest = changed.sort((one, other) => (one.roll?.index ?? -1) - (other.roll?.index ?? -1)).at(-1);
  seen.current = { texts, name: latest?.name ?? seen.current.name };
  return fighters.find(({ name }) => name === seen.current.name);
}

/** @type {(session: Api["Session"], state: Api["RiverState"], held: number[]) => string} */
function headlineOf(session, { turn, fighters }, held) {
  if (session.status === "finished") return "The battle is over";
  const toLand = fighters.filter(({ status }) => status === "landing");
  if (toLand.length === 0) return `Turn ${turn}`;
  const own = toLand.filter(({ owner }) => held.includes(owner));
  const named = own.length > 0 ? own.filter(({ owner }) => owner === own[0].owner) : toLand;
  return turnHeadline(session, held, `land ${listed(named.map(({ name }) => name))}`);
}
