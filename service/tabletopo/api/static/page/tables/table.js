// One table: roll on it, look up dice rolled by hand, and see its odds.
import { useState } from "preact/hooks";
import { useAnswer } from "../client/answers.js";
import { get, getFile } from "../client/api.js";
import { Failure } from "../client/failure.js";
import { Button, Form } from "../parts/buttons.js";
import { DownloadButton, fileName, renamed } from "../parts/downloads.js";
import { Counter, TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { Link } from "../parts/link.js";
import { Answered, FailureNotice } from "../parts/notices.js";
import { address, attachment, go, linkTo } from "../shell/address.js";
import { TableOdds } from "./odds.js";
import { ResultBox, TableResult } from "./result.js";
import { rollAtAddress, SeedField, SeedNote, useSeed, wholeNumber } from "./seeds.js";
import { Share } from "./share.js";
import { diceName, explainingLoss, signed } from "./words.js";

const FILES = /** @type {const} */ ([
  { name: "Markdown", format: "markdown", extension: "md" },
  { name: "CSV", format: "csv", extension: "csv" },
  { name: "Foundry", format: "foundry", extension: "json" },
  { name: "Roll20", format: "roll20", extension: "txt" },
]);

/** The packs that the address names, as a query. */
function packsAtAddress() {
  const { packId, packVersion } = address.value;
  return { packId, packVersion: wholeNumber(packVersion) || undefined };
}

/** @param {{id: string}} props */
export function TableScreen({ id }) {
  const packs = packsAtAddress();
  const table = useAnswer(id, (signal) =>
    get("/v1/tables/{id}", { path: { id }, query: packs, signal }).catch(explainingAbsence),
  );
  return html`
    <${Answered} answer=${table}>${(/** @type {Api["Table"]} */ found) => html`<${Table} table=${found} />`}<//>
  `;
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function explainingAbsence(error) {
  if (!(error instanceof Failure) || error.code !== "not-found") throw error;
  if (error.faults.some(({ where }) => where === "packId")) explainingLoss(error);
  throw new Failure("not-found", "That table is not on this server. If a rule names it, use the game’s own book.");
}

/** @param {{table: Api["Table"]}} props */
function Table({ table }) {
  const packs = packsAtAddress();
  const modifier = wholeNumber(address.value.modifier);
  const here = { view: "tables", table: table.id, ...packs, modifier: modifier || undefined };
  const seed = useSeed();
  const result = useResult(table.id, modifier);
  const isCurrent = result.value && !result.stale;

  /** @param {number} next The dice on show stay, and are read anew. */
  function setModifier(next) {
    go({ ...address.value, modifier: next || undefined }, { replace: true, attach: attachment.value });
  }

  const shown = (/** @type {NonNullable<typeof result.value>} */ value) => html`
    <${ResultBox} key=${value.key}><${TableResult} roll=${value.roll} modifier=${value.modifier} /><${SeedNote} seed=${seed} /><//>
  `;
  return html`
    <div class="tables-split">
      <section class="card">
        <hgroup><${Game} pack=${table.pack} /><h1>${table.name}</h1></hgroup>
        ${table.text && html`<p class="faded tables-text">${table.text}</p>`}
        <${Button} look="primary" onPress=${() => seed.roll(here)}>Roll ${diceName(table.dice)}<//>
        <${Counter} label="Modifier" value=${modifier} least=${-Infinity} onChange=${setModifier} />
        <div class="stack" aria-live="polite">${result.isAsked && html`<${Answered} answer=${result}>${shown}<//>`}</div>
        <details>
          <summary>Use your own dice, or a seed</summary>
          <div class="stack">
            <${ByHand} dice=${table.dice} onLookUp=${(/** @type {string} */ roll) => go({ ...here, roll })} />
            <${Form} onSubmit=${() => seed.roll(here)}><${SeedField} seed=${seed} /><//>
          </div>
        </details>
        <div class="row fill">
          <${Share} title=${table.name} link=${linkTo(here)}>Share the table<//>
          ${isCurrent && html`<${Share} title="A roll on ${table.name}" link=${linkTo({ ...here, ...result.asked })}>Share this roll<//>`}
        </div>
        ${packs.packId && html`<${Link} to=${{ view: "tables", packId: packs.packId }}>Keep it, or see the tables saved with it<//>`}
      </section>
      <section class="card">
        <${Odds} table=${table} modifier=${modifier} rolled=${isCurrent ? result.value?.roll.entry.min : undefined} />
        <${Rulings} rulings=${table.rulings} />
        <${Files} table=${table} />
      </section>
    </div>
  `;
}

/**
 * The roll that the address names, by its seed or by hand.
 * @param {string} id
 * @param {number} modifier
 */
function useResult(id, modifier) {
  const byHand = address.value.roll;
  const asked = byHand ? { roll: wholeNumber(byHand) } : rollAtAddress();
  const answer = useAnswer(asked && [asked, modifier], async (signal) => {
    const key = JSON.stringify(asked);
    const options = { ...packsAtAddress(), modifier };
    if (byHand) {
      const query = { ...options, roll: wholeNumber(byHand) };
      return { key, modifier, roll: await get("/v1/tables/{id}/lookup", { path: { id }, query, signal }) };
    }
    const { rolls } = await get("/v1/tables/{id}/rolls", { path: { id }, query: { ...options, ...asked }, signal });
    return { key, modifier, roll: rolls[0] };
  });
  return {
    ...answer,
    value: answer.failure ? undefined : answer.value,
    stale: answer.stale && !answer.failure,
    asked,
    isAsked: asked !== null,
  };
}

/** @param {{pack: string}} props */
function Game({ pack }) {
  const listed = useAnswer(pack, (signal) => get("/v1/packs", { query: { ...packsAtAddress(), pack }, signal }));
  // The space holds the line, so that the Roll button does not move when the name comes.
  return html`<p class="faded">${listed.value?.packs[0].game || "\u00a0"}</p>`;
}

/** @param {{dice: string, onLookUp: (total: string) => void}} props */
function ByHand({ dice, onLookUp }) {
  const [total, setTotal] = useState("");
  const hint = dice === "d66" ? "The tens and then the units, as in 41." : "Before any modifier.";
  return html`
    <${Form} class="tables-entry" onSubmit=${() => onLookUp(total.trim())}>
      <${TextField} type="number" required label="Total of your dice" hint=${hint} value=${total} onChange=${setTotal} />
      <${Button} type="submit">Look up<//>
    <//>
  `;
}

/** @param {{table: Api["Table"], modifier: number, rolled?: number}} props */
function Odds({ table, modifier, rolled }) {
  const modified = useAnswer(modifier || null, (signal) =>
    get("/v1/tables/{id}/odds", { path: { id: table.id }, query: { ...packsAtAddress(), modifier }, signal }),
  );
  // Until the new odds come, the old ones stay under their own heading.
  const shown = modifier === 0 ? undefined : modified.value;
  return html`
    <h2>${shown ? `Odds with ${signed(shown.modifier)}` : "Odds"}</h2>
    <${FailureNotice} failure=${modified.failure} retry=${modified.run} />
    <${TableOdds} table=${table} odds=${shown?.entries.map(({ odds }) => odds)} rolled=${rolled} />
  `;
}

/** @param {{rulings: string[]}} props */
function Rulings({ rulings }) {
  if (rulings.length === 0) return null;
  return html`
    <details>
      <summary>Our rulings, where the rules are silent</summary>
      <ul>${rulings.map((ruling) => html`<li>${ruling}</li>`)}</ul>
    </details>
  `;
}

/** @param {{table: Api["Table"]}} props */
function Files({ table }) {
  /** @param {(typeof FILES)[number]} file */
  function button({ name, format, extension }) {
    /** @param {AbortSignal} signal */
    async function make(signal) {
      const query = { ...packsAtAddress(), format };
      const file = await getFile("/v1/tables/{id}", { path: { id: table.id }, query, signal });
      return renamed(file, fileName([table.name, name], extension));
    }
    return html`<${DownloadButton} make=${make}>${name}<//>`;
  }
  return html`<details><summary>Download for another tool</summary><div class="row fill">${FILES.map(button)}</div></details>`;
}
