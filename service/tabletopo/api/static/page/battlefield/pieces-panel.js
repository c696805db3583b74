// What each piece does, and the buttons that change it.
import { useRef, useState } from "preact/hooks";
import { isPiece } from "../map/picking.js";
import { PieceFacts } from "../map/piece-facts.js";
import { Button } from "../parts/buttons.js";
import { Select } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { FailureNotice } from "../parts/notices.js";
import { useKinds } from "./catalogue.js";
import { isLocked, toggleLock } from "./editing.js";
import { recipeLike } from "./recipe.js";

/** @import { Thing } from "../map/picking.js" */
/** @typedef {{layout: Api["Layout"], editing: import("./editing.js").Editing}} Props */

const TURN_DEGREES = 15;
const NUDGES = [
  { way: "west", sign: "←", by: [-1, 0] },
  { way: "north", sign: "↑", by: [0, -1] },
  { way: "south", sign: "↓", by: [0, 1] },
  { way: "east", sign: "→", by: [1, 0] },
];
const TURNS = [
  { way: "anticlockwise", sign: "↺", degrees: -TURN_DEGREES },
  { way: "clockwise", sign: "↻", degrees: TURN_DEGREES },
];

/** @param {Props & {chosen?: Thing, choose: (id: string) => void}} props */
export function PiecesPanel({ layout, editing, chosen, choose }) {
  const card = useRef(/** @type {HTMLElement | null} */ (null));

  /** The map comes into view, and the piece's buttons are the keyboard's next. */
  function showChosen() {
    card.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {string} id */
  function pick(id) {
    choose(id);
    showChosen();
  }

  const invitation = html`<p>Tap a piece to learn what it does. Drag it to move it.</p>`;
  const facts = html`
    <${PieceFacts} thing=${chosen} legend=${layout.legend} />
    <${Changes} layout=${layout} editing=${editing} thing=${chosen} />
  `;
  return html`
    <section class="card" aria-label="The chosen piece" tabindex="-1" ref=${card}>
      ${chosen ? facts : invitation}
      <${FailureNotice} failure=${editing.failure} retry=${editing.retry} />
    </section>
    <section class="card">
      <h2>On this board</h2>
      <${Legend} layout=${layout} chosen=${chosen} pick=${pick} />
      <${AddPiece} layout=${layout} editing=${editing} onAdded=${showChosen} />
    </section>
  `;
}

/** @param {Props & {thing: Thing}} props */
function Changes({ layout, editing, thing }) {
  const piece = thing.id;
  const locked = isLocked(piece);

  /** @type {(label: string, sign: string, edit: import("./editing.js").Edit) => Children} */
  function nudge(label, sign, edit) {
    // The button does not wait for the answer, so that every tap counts.
    const press = () => void editing.make(edit);
    return html`<${Button} repeats aria-label=${label} disabled=${locked} onPress=${press}>${sign}<//>`;
  }

  const moves = NUDGES.map(({ way, sign, by }) => nudge(`Move 1 in ${way}`, sign, { type: "move", piece, by }));
  const turns = TURNS.map(({ way, sign, degrees }) => nudge(`Turn ${way}`, sign, { type: "turn", piece, degrees }));
  const reroll = () => editing.make({ type: "reroll", piece, seed: Date.now() });
  const remove = () => editing.make({ type: "remove", piece });
  return html`
    ${isPiece(thing) && html`<div class="battlefield-nudges">${moves}${turns}</div>`}
    <div class="row fill">
      ${isPiece(thing) && html`<${Button} onPress=${() => toggleLock(layout, thing)}>${locked ? "Unlock" : "Lock"}<//>`}
      <${Button} disabled=${locked} onPress=${reroll}>Reroll<//>
      <${Button} disabled=${locked} look="danger" onPress=${remove}>Remove<//>
    </div>
    ${locked && html`<p class="faded">It stays put when you ask for a new board.</p>`}
  `;
}

/** @param {{layout: Api["Layout"], chosen?: Thing, pick: (id: string) => void}} props */
function Legend({ layout, chosen, pick }) {
  /** @param {Api["LegendEntry"]} entry */
  function item({ kind, name, pieces, inPlay }) {
    const ids = kind === "trail" ? layout.trails.map(({ id }) => id) : pieces;
    const buttons = ids.map(
      (id) =>
        html`<${Button} key=${id} aria-label="${name} ${id}" aria-pressed=${id === chosen?.id} onPress=${() => pick(id)}>${id}<//>`,
    );
    return html`<li><p><b>${name}.</b> ${inPlay}</p>${ids.length > 0 && html`<div class="row">${buttons}</div>`}</li>`;
  }
  return html`<ul class="battlefield-legend">${layout.legend?.map(item)}</ul>`;
}

/** @param {Props & {onAdded: () => void}} props */
function AddPiece({ layout, editing, onAdded }) {
  const [picked, pick] = useState("");
  const kinds = useKinds(recipeLike(layout));
  const options = (kinds.value ?? [])
    .filter(({ shape }) => shape !== "band")
    .map(({ kind, name }) => ({ id: kind, name }));
  if (kinds.stale || options.length === 0) return null;
  const kind = (options.find(({ id }) => id === picked) ?? options[0]).id;
  async function add() {
    await editing.make({ type: "add", kind });
    onAdded();
  }
  return html`
    <div class="battlefield-adding">
      <${Select} label="Another piece" options=${options} value=${kind} onChange=${pick} />
      <${Button} onPress=${add}>Add it<//>
    </div>
  `;
}
