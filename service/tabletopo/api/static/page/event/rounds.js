// The schedule: a line for each round, which opens to its settings.
import { Button } from "../parts/buttons.js";
import { Checkbox, Select, TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { choices, nameIn } from "./catalogue.js";
import { MOST_ROUNDS } from "./settings.js";
import { currentPlan, TrialFaults } from "./trial.js";
import { roundTitle } from "./words.js";

/** @typedef {Api["RoundInput"]} Round */
/** @typedef {import("./catalogue.js").Catalogue | undefined} Catalogue */

/** @param {import("./trial.js").PartProps} props */
export function Rounds({ draft, change, trial, catalogue }) {
  const { rounds } = draft;
  const tried = currentPlan(trial)?.rounds;
  const stands = draft.mode === "standing";

  /**
   * @param {number} index
   * @param {Round} fields
   */
  function changeRound(index, fields) {
    // Scenarios come in turn only while no round names one, so the others are pinned as they are shown.
    const isPinning = stands && fields.scenario && rounds.every(({ scenario }) => !scenario);
    const before = isPinning ? rounds.map((round, each) => ({ ...round, scenario: tried?.[each].scenario })) : rounds;
    change({ rounds: before.map((round, each) => (each === index ? { ...round, ...fields } : round)) });
  }

  const lines = rounds.map(
    (round, index) => html`
      <details class="event-round">
        <summary>
          ${roundTitle(index + 1, round)}
          <small>${[round.time, tried && roundInWords(tried[index], catalogue)].filter(Boolean).join(" · ") || "\u00a0"}</small>
        </summary>
        <${RoundFields}
          round=${round} number=${index + 1} canReset=${stands && index > 0} catalogue=${catalogue}
          onChange=${(/** @type {Round} */ fields) => changeRound(index, fields)}
        />
      </details>
    `,
  );
  return html`
    <section class="card">
      <h2>Rounds</h2>
      <div>${lines}</div>
      <${TrialFaults} trial=${trial} about="rounds" />
      <div class="row fill">
        <${Button} disabled=${rounds.length >= MOST_ROUNDS} onPress=${() => change({ rounds: [...rounds, {}] })}>Add a round<//>
        <${Button} disabled=${rounds.length === 1} onPress=${() => change({ rounds: rounds.slice(0, -1) })}>Drop the last<//>
      </div>
    </section>
  `;
}

/**
 * @param {Api["PlannedRound"]} round
 * @param {Catalogue} catalogue
 */
export function roundInWords({ theme, scenario, standsSince, handMade }, catalogue) {
  const fresh = handMade ? "Your own board" : nameIn(themesAndCharts(catalogue), theme);
  const terrain = standsSince ? `Terrain as in round ${standsSince}` : fresh;
  return scenario ? `${nameIn(catalogue?.scenarios, scenario)} · ${terrain}` : terrain;
}

/** @param {Catalogue} catalogue */
const themesAndCharts = (catalogue) => catalogue && [...catalogue.themes, ...catalogue.charts];

/** @param {{round: Round, number: number, canReset: boolean, catalogue: Catalogue, onChange: (fields: Round) => void}} props */
function RoundFields({ round, number, canReset, catalogue, onChange }) {
  /** @param {"name" | "time" | "scenario" | "theme"} name */
  const bound = (name) => ({
    value: round[name] ?? "",
    onChange: (/** @type {string} */ value) => onChange({ [name]: value }),
  });
  const isHandMade = Boolean(round.board || round.layout);
  const themes = choices("Automatic", themesAndCharts(catalogue), round.theme);
  const setReset = (/** @type {boolean} */ isOn) => onChange({ reset: isOn || undefined });
  const dropBoard = () => onChange({ layout: undefined });
  const setBoard = (/** @type {string} */ text) => onChange({ board: text.trim(), theme: "" });
  const ownBoard = html`<${Button} onPress=${dropBoard}>Take your own board out of this round<//>`;
  const boardField = html`
    <${TextField}
      label="A board of your own" hint="For every table. Save one under Battlefield, and paste its link here."
      value=${round.board ?? ""} onChange=${setBoard}
    />
  `;
  return html`
    <div class="stack" role="group" aria-label="Round ${number}">
      <div class="fields">
        <${TextField} label="Name" maxlength="200" ...${bound("name")} />
        <${TextField} label="Time" maxlength="200" ...${bound("time")} />
        <${Select} label="Scenario" options=${choices("Automatic", catalogue?.scenarios, round.scenario)} ...${bound("scenario")} />
        ${!isHandMade && html`<${Select} label="Theme" options=${themes} ...${bound("theme")} />`}
      </div>
      ${canReset && !isHandMade && html`<${Checkbox} label="Set the tables up anew" value=${Boolean(round.reset)} onChange=${setReset} />`}
      ${round.layout ? ownBoard : boardField}
    </div>
  `;
}
