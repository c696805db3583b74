// What a roll gave, in plain words.
import { useEffect, useRef } from "preact/hooks";
import { html } from "../parts/html.js";
import { Link } from "../parts/link.js";
import { address } from "../shell/address.js";
import { diceName, meaningOf, signed, withMinus, wordsOfId } from "./words.js";

/** @param {{children: Children}} props Brought into view when it appears. Give each roll a key of its own. */
export function ResultBox({ children }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    // The top has the result, and a box taller than the screen would otherwise push the Roll button off it.
    element.current?.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  }, []);
  return html`<div class="tables-result" ref=${element}>${children}</div>`;
}

/** @param {{faces: number[], dropped?: number[]}} props */
export function Faces({ faces, dropped = [] }) {
  const die = (/** @type {number} */ face, /** @type {number} */ place) =>
    dropped.includes(place)
      ? html`<s class="die" role="img" aria-label="${face}, which does not count">${face}</s>`
      : html`<span class="die">${face}</span>`;
  return html`<span class="tables-faces">${faces.map(die)}</span>`;
}

/** @param {{roll: Api["Roll"] | Api["Lookup"], modifier: number}} props Dice from a seed, or from a player's hand. */
export function TableResult({ roll, modifier }) {
  const { entry } = roll;
  const isRolled = "dice" in roll;
  return html`
    <div class="row">
      ${isRolled && html`<${Faces} faces=${roll.dice} />`}
      <span>${totalInWords(roll, modifier)}</span>
    </div>
    <h2>${entry.name}</h2>
    <${Meaning} entry=${entry} />
    ${isRolled ? html`<${FollowUps} entry=${entry} rolled=${roll.followUps} />` : entry.followUps.map(stillToRoll)}
    ${isRolled && roll.rerolls.length > 0 && html`<small>${rerollsInWords(roll.rerolls)}</small>`}
  `;
}

/**
 * @param {Api["Roll"] | Api["Lookup"]} roll
 * @param {number} modifier
 */
function totalInWords({ natural, total, clamped }, modifier) {
  const rolled = `Rolled ${withMinus(natural)}`;
  if (modifier === 0) return rolled;
  return `${rolled}, and ${signed(modifier)} makes ${withMinus(total)}${clamped ? ", where the table ends" : ""}`;
}

/** @param {Api["Reroll"][]} rerolls */
function rerollsInWords(rerolls) {
  const times = rerolls.length === 1 ? "once" : `${rerolls.length} times`;
  return `The table said to roll again ${times} before this.`;
}

/** @param {{entry: Api["Entry"]}} props */
function Meaning({ entry }) {
  return html`
    ${entry.text && html`<p class="tables-text">${entry.text}</p>`}
    ${entry.choice && html`<p>The player chooses which.</p>`}
    ${entry.rulings.map((ruling) => html`<small>Our ruling: ${ruling}</small>`)}
  `;
}

/** @param {{entry: Api["Entry"], rolled: Api["FollowUpRoll"][]}} props */
function FollowUps({ entry, rolled }) {
  /**
   * @param {Api["FollowUpRoll"]} followUp
   * @param {number} place
   */
  function told(followUp, place) {
    const asked = entry.followUps[place];
    if (followUp.status === "deferred") return stillToRoll(asked);
    if (followUp.status === "external") return html`<p class="tables-follow-up">${followUp.note}</p>`;
    const next = followUp.entry;
    return html`
      <div class="tables-follow-up">
        <div class="row">
          <${Faces} faces=${followUp.dice} />
          <strong>${next ? next.name : meaningOf(followUp, asked, entry)}</strong>
        </div>
        ${next && html`<${Meaning} entry=${next} /><${FollowUps} entry=${next} rolled=${followUp.followUps} />`}
      </div>
    `;
  }
  return rolled.map(told);
}

/** @param {Api["FollowUp"]} followUp */
function stillToRoll({ id, dice, table, deferred }) {
  const when = deferred ? ` ${deferred}.` : ".";
  return html`<p class="tables-follow-up">Roll ${table ? onTable(table) : `${diceName(String(dice))} for the ${wordsOfId(id)}`}${when}</p>`;
}

/** @param {string} table */
function onTable(table) {
  const { packId, packVersion, table: current } = address.value;
  if (table === current) return "again";
  return html`on <${Link} to=${{ view: "tables", table, packId, packVersion }}>${wordsOfId(table)}<//>`;
}
