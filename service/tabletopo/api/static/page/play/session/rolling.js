// Rolling, by the server's dice or one's own, and what was rolled.
import { useState } from "preact/hooks";
import { Failure } from "../../client/failure.js";
import { Button, Form } from "../../parts/buttons.js";
import { TextField } from "../../parts/fields.js";
import { html } from "../../parts/html.js";

/** @param {string} text Such as "3 4", "3, 4" or "34". */
function facesIn(text) {
  if (text.trim() === "") return undefined;
  if (!/^[\d\s,.;+-]+$/.test(text)) throw new Failure("invalid", "Type only the faces of your dice, such as 3 4.");
  const isRunTogether = /^\s*[1-6]+\s*$/.test(text);
  return (text.match(isRunTogether ? /\d/g : /\d+/g) ?? []).map(Number);
}

/**
 * @param {object} props
 * @param {boolean} props.byHand Whether the faces of real dice may be typed.
 * @param {(dice: number[] | undefined) => unknown} props.onRoll
 * @param {Children} [props.beside] Other buttons of the same row.
 * @param {Children} props.children
 */
export function RollForm({ byHand, onRoll, beside, children }) {
  const [typed, setTyped] = useState("");
  const field = html`
    <${TextField}
      label="Your own dice" placeholder="Such as 3 4. Leave blank to roll here" inputmode="numeric"
      value=${typed} onChange=${setTyped}
    />
  `;
  return html`
    <${Form} class="stack" onSubmit=${() => onRoll(facesIn(typed))}>
      ${byHand && field}
      <div class="row fill">${beside}<${Button} type="submit" look="primary">${children}<//></div>
    <//>
  `;
}

/** @param {{roll: Api["Roll"], children?: Children}} props */
export function RollResult({ roll, children }) {
  const rerolled = roll.rerolls.map(({ name }) => name);
  return html`
    <div class="play-roll">
      <span class="play-dice" role="img" aria-label="Dice: ${roll.dice.join(" and ")}">
        ${roll.dice.map((face) => html`<span class="die">${face}</span>`)}
      </span>
      <strong>${roll.entry.name}</strong>
      ${roll.byHand && html`<small>rolled by hand</small>`}
      ${rerolled.length > 0 && html`<small>rolled again after ${[...new Set(rerolled)].join(", ")}</small>`}
      ${children}
    </div>
  `;
}
