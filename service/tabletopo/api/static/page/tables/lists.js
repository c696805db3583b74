// Choosing a table: ours by game, or those of a saved pack.
import { useState } from "preact/hooks";
import { useAnswer } from "../client/answers.js";
import { get } from "../client/api.js";
import { Button } from "../parts/buttons.js";
import { DownloadButton, fileName } from "../parts/downloads.js";
import { TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { Link } from "../parts/link.js";
import { Answered } from "../parts/notices.js";
import { linkTo } from "../shell/address.js";
import { forget, isOwn, ownPacks, remember } from "./own.js";
import { Share } from "./share.js";
import { diceName, explainingLoss } from "./words.js";

const PACK_VERSION = 2;
const NO_GAME = "Any game";

/** @typedef {{game: string, tables: Api["Table"][]}} Group */

export function TableList() {
  const [search, setSearch] = useState("");
  const groups = useAnswer(PACK_VERSION, tablesByGame);
  const own = ownPacks().filter(({ name }) => holdsAll(name, search));
  const ownLinks = own.map(({ packId, name }) => html`<${Choice} key=${packId} to=${{ packId }} name=${name} />`);
  return html`
    <h1 class="unseen">Tables by game</h1>
    <${TextField} type="search" label="Find a table or a result" value=${search} onChange=${setSearch} />
    <div class="tables-games">
      ${own.length > 0 && html`<${Choices} title="Your own">${ownLinks}<//>`}
      <${Answered} answer=${groups}>
        ${(/** @type {Group[]} */ all) => html`<${Games} groups=${all} search=${search} />`}
      <//>
    </div>
  `;
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Group[]>} By name, with the tables of no one game last.
 */
async function tablesByGame(signal) {
  const call = { query: { packVersion: PACK_VERSION }, signal };
  const [{ tables }, { packs }] = await Promise.all([get("/v1/tables", call), get("/v1/packs", call)]);
  const gameOf = new Map(packs.map(({ id, game }) => [id, game]));
  const games = [...new Set(gameOf.values())].filter(Boolean).sort();
  return [...games, ""].map((game) => ({
    game: game || NO_GAME,
    tables: tables.filter(({ pack }) => gameOf.get(pack) === game),
  }));
}

/** @param {{groups: Group[], search: string}} props */
function Games({ groups, search }) {
  const found = groups
    .map(({ game, tables }) => ({ game, tables: tables.filter((table) => holdsAll(wordsOf(game, table), search)) }))
    .filter(({ tables }) => tables.length > 0);
  if (found.length === 0) return html`<p role="status">None of our tables has “${search.trim()}”.</p>`;
  const choice = (/** @type {Api["Table"]} */ { id, name, dice, text }) => html`
    <${Choice} key=${id} to=${{ table: id, packVersion: PACK_VERSION }} name=${name} dice=${dice} text=${text} />
  `;
  return found.map(({ game, tables }) => html`<${Choices} key=${game} title=${game}>${tables.map(choice)}<//>`);
}

/**
 * @param {string} game
 * @param {Api["Table"]} table
 */
const wordsOf = (game, { name, entries }) => [game, name, ...entries.map((entry) => entry.name)].join(" ");

/**
 * @param {string} text
 * @param {string} search
 */
function holdsAll(text, search) {
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => text.toLowerCase().includes(word));
}

/** @param {{title: string, children: Children}} props */
function Choices({ title, children }) {
  return html`<section class="card"><h2>${title}</h2><ul class="tables-choices">${children}</ul></section>`;
}

/** @param {{to: import("../shell/address.js").Values, name: string, dice?: string | number, text?: string}} props */
function Choice({ to, name, dice, text }) {
  return html`
    <li>
      <${Link} to=${{ view: "tables", ...to }}>
        <strong>${name}</strong>
        ${dice && html`<span class="tables-dice-name">${diceName(String(dice))}</span>`}
        ${text && html`<small>${text}</small>`}
      <//>
    </li>
  `;
}

/** @param {{packId: string}} props */
export function PackScreen({ packId }) {
  const saved = useAnswer(packId, (signal) =>
    get("/v1/packs/{id}", { path: { id: packId }, signal }).catch(explainingLoss),
  );
  const isLost = saved.failure?.code === "not-found" && isOwn(packId);
  return html`
    <div class="narrow stack">
      <${Answered} answer=${saved}>${(/** @type {Api["SavedPack"]} */ pack) => html`<${SavedPack} pack=${pack} />`}<//>
      ${isLost && html`<${Button} onPress=${() => forget(packId)}>Take off this device<//>`}
    </div>
  `;
}

/** @param {{pack: Api["SavedPack"]}} props */
function SavedPack({ pack: { id: packId, pack, data } }) {
  const name = String(data.name);
  const tables = /** @type {{id: string, name: string, dice?: string, text?: string}[]} */ (data.tables ?? []);
  const choices = tables.map((table) => html`<${Choice} ...${table} to=${{ table: table.id, packId }} />`);
  return html`
    <section class="card">
      <h1>${name}</h1>
      ${tables.length > 0 ? html`<ul class="tables-choices">${choices}</ul>` : html`<p>It has no roll tables.</p>`}
      <div class="row fill">
        <${Share} title=${name} link=${linkTo({ view: "tables", packId })} />
        <${DownloadButton} make=${() => new File([pack], fileName([name], "yaml"))}>Download<//>
        <${Button} onPress=${() => (isOwn(packId) ? forget(packId) : remember({ packId, name }))}>
          ${isOwn(packId) ? "Take off this device" : "Keep on this device"}
        <//>
      </div>
    </section>
  `;
}
