// Odds as bars: of a table's rows, and of the totals of some dice.
import { useState } from "preact/hooks";
import { Button } from "../parts/buttons.js";
import { html } from "../parts/html.js";
import { diceName, percent, rangeOf, shortFraction, withMinus } from "./words.js";

const ROWS_AT_A_TIME = 100;
/** Totals at either end are folded away while they are together less likely than this. */
const RARE = 0.001;
const FEW_TOTALS = 25;

/** @param {{odds: Api["Odds"], likeliest: number}} props */
function Bar({ odds, likeliest }) {
  const width = `${(100 * odds.probability) / likeliest}%`;
  return html`
    <div class="tables-track"><div class="tables-bar" style=${{ width }} /></div>
    <span>${percent(odds.probability)} <small>${shortFraction(odds)}</small></span>
  `;
}

/** @param {Api["Odds"][]} odds */
const likeliestOf = (odds) => odds.reduce((most, { probability }) => Math.max(most, probability), 0);

/**
 * A long table comes a part at a time, since a phone takes seconds to lay out thousands of rows.
 * @template Item
 * @param {{look: string, head: Children, items: Item[], row: (item: Item, place: number) => Children}} props
 */
function Rows({ look, head, items, row }) {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const hidden = items.length - shown;
  return html`
    <table class="tables-odds ${look}">
      <thead><tr>${head}</tr></thead>
      <tbody>${items.slice(0, shown).map(row)}</tbody>
    </table>
    ${hidden > 0 && html`<${Button} onPress=${() => setShown(2 * shown)}>Show more of the other ${hidden} rows<//>`}
  `;
}

/**
 * @param {object} props
 * @param {Api["Table"]} props.table
 * @param {Api["Odds"][]} [props.odds] For each entry, where a modifier has changed them.
 * @param {number} [props.rolled] The `min` of the entry that came up.
 */
export function TableOdds({ table, odds = table.entries.map((entry) => entry.odds), rolled }) {
  const likeliest = likeliestOf(odds);
  /**
   * @param {Api["Entry"]} entry
   * @param {number} place
   */
  function row(entry, place) {
    const needsModifier = odds[place].fraction === "0/1" && entry.odds.fraction === "0/1";
    const bar = html`<${Bar} odds=${odds[place]} likeliest=${likeliest} />`;
    return html`
      <tr aria-current=${entry.min === rolled || undefined}>
        <th scope="row">${rangeOf(table, entry)}</th>
        <td>${entry.name}${entry.text && html`<small>${entry.text}</small>`}</td>
        <td class="tables-chance">${needsModifier ? html`<small>Needs a modifier</small>` : bar}</td>
      </tr>
    `;
  }
  const head = html`<th>${diceName(table.dice)}</th><th>Result</th><th>Chance</th>`;
  return html`<${Rows} look="tables-entries" head=${head} items=${table.entries} row=${row} />`;
}

/** @param {{odds: Api["DiceOdds"], rolled?: number}} props */
export function TotalOdds({ odds: { totals }, rolled }) {
  const [showsRare, setShowsRare] = useState(false);
  const usual = totals.filter(({ odds, atLeast }) => atLeast >= RARE && 1 - atLeast + odds.probability >= RARE);
  const shown = showsRare || totals.length <= FEW_TOTALS ? totals : usual;
  const likeliest = likeliestOf(totals.map(({ odds }) => odds));
  const row = (/** @type {Api["TotalOdds"]} */ { total, odds, atLeast }) => html`
    <tr aria-current=${total === rolled || undefined}>
      <th scope="row">${withMinus(total)}</th>
      <td><div class="tables-beside"><${Bar} odds=${odds} likeliest=${likeliest} /></div></td>
      <td class="number">${percent(atLeast)}</td>
    </tr>
  `;
  const head = html`<th>Total</th><th>Chance</th><th class="number">Or more</th>`;
  const showRare = html`<${Button} onPress=${() => setShowsRare(true)}>Show the rarest totals too<//>`;
  return html`<${Rows} look="tables-totals" head=${head} items=${shown} row=${row} />${shown.length < totals.length && showRare}`;
}
