// How a board plays: whom it favours and why, and the dice that made it.
import { useAnswer } from "../client/answers.js";
import { post } from "../client/api.js";
import { html } from "../parts/html.js";
import { Notice } from "../parts/notices.js";

const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

/** @type {Record<string, (side: Api["SidePlay"]) => string | number | false>} */
const FIGURES = {
  "Zone hidden from the enemy": ({ hidden }) => percent(hidden),
  "Zone seen from their front rank": ({ exposure }) => percent(exposure),
  "Cover in the zone, sq in": ({ cover }) => Math.round(cover),
  "High ground in the zone, sq in": ({ highGround }) => Math.round(highGround),
  "Walk to each objective, in": ({ objectiveWalks }) =>
    objectiveWalks.map((walk) => (walk === null ? "no way" : Math.round(walk))).join(", "),
};

/** @param {Api["Layout"] | undefined} layout Generator 1 gives no report, so the referee is asked for it. */
export function usePlay(layout) {
  const unjudged = layout && !layout.play ? layout : null;
  const judged = useAnswer(unjudged, (signal) => post("/v1/layouts/check", { body: { layout }, signal }));
  return layout?.play ?? (judged.stale ? undefined : judged.value?.play);
}

/** @param {{layout: Api["Layout"], play?: Api["Play"], theme?: Api["Theme"], scenario?: Api["Scenario"]}} props */
export function Report({ layout, play, theme, scenario }) {
  return html`
    <section class="card">
      <h2>How it plays</h2>
      ${play && html`<${Verdict} play=${play} hasZones=${layout.zones.length > 0} />`}
      ${layout.deviations.map(({ message }) => html`<${Notice}>${message}<//>`)}
      ${[theme, scenario].map((about) => about?.text && html`<p class="faded"><b>${about.name}.</b> ${about.text}</p>`)}
      <div class="battlefield-folds">
        ${play && html`<${Figures} sides=${play.sides} />`}
        ${layout.rolls.length > 0 && html`<${Dice} rolls=${layout.rolls} />`}
      </div>
    </section>
  `;
}

/** @param {{play: Api["Play"], hasZones: boolean}} props */
function Verdict({ play: { verdict, clearLines, findings }, hasZones }) {
  const sight = `${percent(clearLines)} of the lines of sight between the zones are clear.`;
  return html`
    <p><b>${verdict}</b> ${hasZones && sight}</p>
    ${findings.length > 0 && html`<ul>${findings.map((finding) => html`<li>${finding}</li>`)}</ul>`}
  `;
}

/** @param {{sides: Api["SidePlay"][]}} props */
function Figures({ sides }) {
  const rows = Object.entries(FIGURES)
    .filter(([, figure]) => sides.some(figure))
    .map(
      ([label, figure]) => html`
      <tr><th scope="row">${label}</th>${sides.map((side) => html`<td class="number">${figure(side)}</td>`)}</tr>
    `,
    );
  return html`
    <details>
      <summary>Side by side</summary>
      <table class="battlefield-figures">
        <thead><tr><td />${sides.map(({ side }) => html`<th class="number" scope="col">${side}</th>`)}</tr></thead>
        <tbody>${rows}</tbody>
      </table>
    </details>
  `;
}

/** @param {{rolls: Api["Roll"][]}} props */
function Dice({ rolls }) {
  /** @param {Api["Roll"]} roll */
  const line = ({ dice, entry }) => html`
    <div class="battlefield-roll">
      <span class="row">${dice.map((face) => html`<span class="die">${face}</span>`)}</span>
      <p><b>${entry.name}.</b> ${entry.text}</p>
    </div>
  `;
  return html`<details><summary>What the dice said</summary><div class="stack">${rolls.map(line)}</div></details>`;
}
