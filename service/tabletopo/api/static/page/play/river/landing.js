// Bringing one's own fighter ashore.
import { Button } from "../../parts/buttons.js";
import { html } from "../../parts/html.js";
import { nearestLanding } from "./banks.js";
import { placeInWords } from "./fighters.js";

/** @typedef {import("./fighters.js").Props & {fighter: Api["Fighter"], tapped: Point | null}} Props */

/** @type {(river: Api["River"], fighter: Api["Fighter"], tapped: Point | null) => {point: Point, place: object}} */
export function chosenLanding(river, fighter, tapped) {
  const { suggested } = /** @type {Api["Landing"]} */ (fighter.landing);
  return tapped ? nearestLanding(river, fighter, tapped) : { point: suggested, place: {} };
}

/** @param {Props} props */
export function LandingBar({ connection, state: { river }, fighter, tapped }) {
  const { point, place } = chosenLanding(river, fighter, tapped);
  const { stretches = [], crossings = [] } = fighter.landing ?? {};
  const hasChoice = stretches.length + crossings.length > 1 || stretches.some(({ start, end }) => end > start);
  const land = () => connection.act(fighter.owner, { type: "land", fighter: fighter.name, ...place });
  return html`
    <p role="status">
      ${fighter.name} lands ${placeInWords(river, point)}, ${fighter.stance}.${hasChoice && " Tap the yellow bank to choose."}
    </p>
    <${Button} look="primary" onPress=${land}>Land here<//>
  `;
}
