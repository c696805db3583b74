// What has become of each fighter, in words.
import { useState } from "preact/hooks";
import { Button, Form } from "../../parts/buttons.js";
import { TextField } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { listed, nameOf } from "../session/names.js";
import { RollResult } from "../session/rolling.js";
import { inches, titleOf } from "../typed.js";
import { spotAt } from "./banks.js";

/** @typedef {{connection: import("../session/connection.js").Connection, session: Api["Session"], state: Api["RiverState"]}} Props */

/** @type {(river: Api["River"], fighter: Api["Fighter"]) => string} */
function fateOf(river, { status, at, stance, readyMarker, experience }) {
  const gains = [stance, readyMarker && "with a ready marker", experience > 0 && `${experience} XP`].filter(Boolean);
  if (status === "stuck") return "Stuck under, and rolls again as the turn ends";
  if (status === "outOfAction") return "Out of action";
  if (!at) return ["Coming ashore", ...gains].join(", ");
  return [`Ashore ${placeInWords(river, at)}`, ...gains].join(", ");
}

/** @param {Api["Fighter"]} fighter The rolls from a player's own book that have no result yet. */
export const unrolled = ({ due }) => due.filter(({ result }) => result === null);

/** @param {{river: Api["River"], fighter: Api["Fighter"]}} props */
export function News({ river, fighter }) {
  const tables = unrolled(fighter).map(({ table }) => titleOf(table));
  const reminder = tables.length > 0 && ` Still to roll: ${listed(tables)}.`;
  return html`<p role="status"><strong>${fighter.name}:</strong> ${fateOf(river, fighter)}.${reminder}</p>`;
}

/** @type {(river: Api["River"], at: Point) => string} */
export function placeInWords(river, at) {
  const { along, bank } = spotAt(river, at);
  const isOnCrossing = river.crossings.some((crossing) => String(crossing.at) === String(at));
  return `${isOnCrossing ? "on the bridge" : `on the ${bank} bank`} at ${inches(along)}`;
}

/** @param {Props & {fighter: Api["Fighter"]}} props */
export function Story({ fighter, ...props }) {
  const { roll, reasons, recovery, due } = fighter;
  const told = reasons.map(({ rule, message }) => (rule === "table" && roll ? roll.entry.text : message));
  const looked = [...(roll?.followUps ?? []), ...(recovery && !roll ? [recovery] : [])];
  /** @param {Api["FollowUpRoll"]} followUp */
  const found = ({ table, entry }) =>
    entry && html`<p><strong>${titleOf(table ?? "")}: ${entry.name}.</strong> ${entry.text}</p>`;
  return html`
    ${roll && html`<${RollResult} roll=${roll} />`}
    <ul>${[...new Set(told)].map((sentence) => html`<li>${sentence}</li>`)}</ul>
    ${looked.map(found)}
    ${due.map((each, index) => html`<${Due} key=${index} ...${props} fighter=${fighter} due=${each} />`)}
  `;
}

/** @param {Props & {fighter: Api["Fighter"], due: Api["DueRoll"]}} props A roll on a table from the player's own book. */
function Due({ connection, fighter, due: { table, note, result } }) {
  const [typed, setTyped] = useState("");
  if (result !== null) return html`<p><strong>${titleOf(table)}:</strong> ${result}</p>`;
  if (!connection.seats.held.includes(fighter.owner)) return html`<p>A roll on ${titleOf(table)} is due.</p>`;
  const record = () => connection.act(fighter.owner, { type: "record", fighter: fighter.name, table, result: typed });
  return html`
    <${Form} class="stack" onSubmit=${record}>
      <${TextField} label="${fighter.name}’s ${titleOf(table)}" hint=${note} required maxlength="500" value=${typed} onChange=${setTyped} />
      <${Button} type="submit">Note the result<//>
    <//>
  `;
}

/** @param {Props & {followed?: Api["Fighter"], onFollow: (name: string) => void}} props */
export function Fighters({ followed, onFollow, ...props }) {
  const { session, state } = props;
  if (state.fighters.length === 0) return null;
  /** @param {Api["Fighter"]} fighter */
  function item(fighter) {
    const isOpen = fighter === followed || unrolled(fighter).length > 0;
    return html`
      <li key=${fighter.name} class="stack">
        <${Button} class="river-fighter" aria-pressed=${fighter === followed} onPress=${() => onFollow(fighter.name)}>
          <span><strong>${fighter.name}</strong> <small>${nameOf(session, fighter.owner)}</small></span>
          <span>${fateOf(state.river, fighter)}</span>
        <//>
        ${isOpen && html`<${Story} ...${props} fighter=${fighter} />`}
      </li>
    `;
  }
  const bottles = state.bottle.filter(({ seriouslyInjured, outOfAction }) => seriouslyInjured + outOfAction > 0);
  const bottle = (/** @type {Api["BottleCount"]} */ { seat, seriouslyInjured, outOfAction }) =>
    html`<li>${nameOf(session, seat)}: ${seriouslyInjured} as seriously injured, ${outOfAction} out of action</li>`;
  return html`
    <section class="card" aria-label="Fighters">
      <h2>Fighters</h2>
      <ul class="play-list">${state.fighters.map(item)}</ul>
      ${bottles.length > 0 && html`<h3>For bottle tests</h3><ul>${bottles.map(bottle)}</ul>`}
    </section>
  `;
}
