// Any dice: roll them, and see their odds.
import { useLayoutEffect, useState } from "preact/hooks";
import { useAnswer } from "../client/answers.js";
import { get } from "../client/api.js";
import { Button, Form } from "../parts/buttons.js";
import { TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { Answered, Notice } from "../parts/notices.js";
import { address, linkTo } from "../shell/address.js";
import { TotalOdds } from "./odds.js";
import { Faces, ResultBox } from "./result.js";
import { rollAtAddress, SeedField, SeedNote, useSeed } from "./seeds.js";
import { Share } from "./share.js";
import { diceName, withMinus } from "./words.js";

const FIRST_DICE = "2d6";
const USUAL_DICE = ["d3", "d6", "2d6", "d66", "d20", "d100"];
const EXAMPLES = [
  ["10d6>=4", "Count the dice that show 4+"],
  ["10d6ro1>=3", "The same for 3+, rerolling ones"],
  ["10d6!6>=4", "Each six brings an extra die"],
  ["3d6dl1", "Drop the lowest die"],
  ["2d6kh1", "Keep the highest die"],
  ["d6min3", "A one or a two counts as 3"],
  ["2d6/2", "Halve, rounding down"],
  ["d666%", "Hundreds, tens and units"],
  ["d3+3 # damage", "Say what it is for"],
];

export function DiceScreen() {
  const expression = address.value.dice ?? FIRST_DICE;
  const [typed, setTyped] = useState(expression);
  // Back and Forward bring their dice into the field.
  useLayoutEffect(() => setTyped(expression), [expression]);
  const seed = useSeed();
  const asked = rollAtAddress();
  const rolled = useAnswer(asked && [expression, asked], (signal) =>
    get("/v1/dice/rolls", { query: { expression, ...asked }, signal }),
  );

  /** @param {string} dice */
  function roll(dice) {
    setTyped(dice);
    seed.roll({ view: "tables", section: "dice", dice: dice.trim() });
  }

  const isEdited = typed.trim() !== expression;
  const current = rolled.stale || isEdited ? undefined : rolled.value;
  const link = linkTo({ view: "tables", section: "dice", dice: expression, ...asked });
  const shown = (/** @type {Api["DiceRolls"]} */ answer) => html`
    <${ResultBox} key=${answer.link}><${DiceResult} answer=${answer} /><${SeedNote} seed=${seed} /><//>
  `;
  const answer = rolled.failure ? { ...rolled, value: undefined, stale: false } : rolled;
  return html`
    <div class="tables-split">
      <section class="card">
        <h1>Any dice</h1>
        <${Form} class="tables-entry" onSubmit=${() => roll(typed)}>
          <${TextField} required label="Dice" value=${typed} onChange=${setTyped} pattern=".*\\S.*"
            autocapitalize="off" autocorrect="off" spellcheck=${false} />
          <${Button} type="submit" look="primary">Roll<//>
        <//>
        <div class="row fill tables-usual">
          ${USUAL_DICE.map((dice) => html`<${Button} onPress=${() => roll(dice)}>${diceName(dice)}<//>`)}
        </div>
        <div class="stack" aria-live="polite">${asked && html`<${Answered} answer=${answer}>${shown}<//>`}</div>
        <${Examples} onChoose=${roll} />
        <details>
          <summary>Use a seed</summary>
          <${Form} onSubmit=${() => roll(typed)}><${SeedField} seed=${seed} /><//>
        </details>
        ${current && html`<${Share} title="A roll of ${diceName(current.expression)}" link=${link}>Share this roll<//>`}
      </section>
      <${Odds} key=${expression} expression=${expression} rolled=${current?.rolls[0].total} isRolled=${asked !== null} />
    </div>
  `;
}

/** @param {{answer: Api["DiceRolls"]}} props */
function DiceResult({ answer: { expression, label, remarks, rolls } }) {
  const [{ dice, dropped, total }] = rolls;
  return html`
    <small>${diceName(expression)}</small>
    <h2 class="tables-total">${withMinus(total)} ${label && html`<span>${label}</span>`}</h2>
    <${Faces} faces=${dice} dropped=${dropped} />
    ${remarks.map((remark) => html`<small>${remark}</small>`)}
  `;
}

/** @param {{onChoose: (dice: string) => void}} props */
function Examples({ onChoose }) {
  const example = (/** @type {string[]} */ [dice, meaning]) => html`
    <li><${Button} onPress=${() => onChoose(dice)}>${dice}<//>${meaning}</li>
  `;
  return html`
    <details><summary>What you can type</summary><ul class="tables-examples">${EXAMPLES.map(example)}</ul></details>
  `;
}

/** @param {{expression: string, rolled?: number, isRolled: boolean}} props */
function Odds({ expression, rolled, isRolled }) {
  const odds = useAnswer(expression, (signal) => get("/v1/dice/odds", { query: { expression }, signal }));
  const code = odds.failure?.code;
  // The roll has been refused too, and has said why.
  if (code === "invalid" && isRolled) return null;
  if (code === "too-costly") return html`<${Notice}>These dice can be rolled, but are too many for exact odds.<//>`;
  const shown = (/** @type {Api["DiceOdds"]} */ value) => html`
    <h2>Odds of ${diceName(value.expression)}</h2>
    <p>From ${withMinus(value.min)} to ${withMinus(value.max)}, and ${withMinus(Number(value.mean.toFixed(2)))} on average.</p>
    <${TotalOdds} odds=${value} rolled=${rolled} />
  `;
  return html`<section class="card"><${Answered} answer=${odds}>${shown}<//></section>`;
}
