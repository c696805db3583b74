// Who plays, and what each can do with their seat.
import { useState } from "preact/hooks";
import { Button, Form } from "../../parts/buttons.js";
import { Dialog } from "../../parts/dialog.js";
import { TextField } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { FailureNotice } from "../../parts/notices.js";
import { SharedLink } from "../../parts/sharing.js";
import { linkTo } from "../../shell/address.js";
import { JoinCode, makeCode } from "./join-code.js";
import { nameOf } from "./names.js";

/** @typedef {{connection: import("./connection.js").Connection, session: Api["Session"]}} Props */

/** @param {Props & {children: Children}} props */
export function Players({ connection, session, children }) {
  const [isSharing, setSharing] = useState(false);
  const sharing = html`
    <${Dialog} title="Let others watch" onClose=${() => setSharing(false)}>
      <p>Whoever has this link sees the game, and cannot move in it.</p>
      <${SharedLink} link=${linkTo({ view: "play", session: session.id })} />
    <//>
  `;
  const row = (/** @type {Api["Player"]} */ { seat }) =>
    connection.seats.held.includes(seat)
      ? html`<${OwnSeat} key=${seat} connection=${connection} session=${session} seat=${seat} />`
      : html`<li key=${seat}><strong>${nameOf(session, seat)}</strong></li>`;
  return html`
    <section class="card" aria-label="Players">
      <h2>Players</h2>
      <ul class="play-list">${session.players.map(row)}</ul>
      <div class="row fill"><${Button} onPress=${() => setSharing(true)}>Let others watch<//>${children}</div>
      <${Dice} session=${session} />
      ${isSharing && sharing}
    </section>
  `;
}

/** @param {Props & {seat: number}} props */
function OwnSeat({ connection, session, seat }) {
  const [open, setOpen] = useState(/** @type {"name" | "move" | null} */ (null));
  const close = () => setOpen(null);
  const name = nameOf(session, seat);
  async function move() {
    await makeCode(connection.seats, seat);
    setOpen("move");
  }
  const moving = html`
    <${Dialog} title="Move ${name} to another phone" onClose=${close}>
      <${JoinCode} seats=${connection.seats} seat=${seat} />
    <//>
  `;
  return html`
    <li class="row spread">
      <span><strong>${name}</strong> <small>here</small></span>
      <span class="row">
        <${Button} look="quiet" aria-label="Rename ${name}" onPress=${() => setOpen("name")}>Rename<//>
        <${Button} look="quiet" aria-label="Move ${name} to another phone" onPress=${move}>Move<//>
      </span>
      ${open === "name" && html`<${Renaming} connection=${connection} session=${session} seat=${seat} onClose=${close} />`}
      ${open === "move" && moving}
    </li>
  `;
}

/** @param {Props & {seat: number, onClose: () => void}} props */
function Renaming({ connection, session, seat, onClose }) {
  const [name, setName] = useState(session.players[seat - 1].name ?? "");
  async function rename() {
    if (await connection.act(seat, { type: "rename", name })) onClose();
  }
  return html`
    <${Dialog} title="Rename" closeLabel="Cancel" onClose=${onClose}>
      <${Form} class="stack" onSubmit=${rename}>
        <${TextField} label="Name" value=${name} onChange=${setName} maxlength="40" required pattern=".*\\S.*" />
        <${FailureNotice} failure=${connection.refusal.value} />
        <${Button} type="submit" look="primary">Save<//>
      <//>
    <//>
  `;
}

/** @param {{session: Api["Session"]}} props */
function Dice({ session: { seed, seedSource, commitment } }) {
  const secrecy =
    seedSource === "server"
      ? "The dice were fixed before the first roll, by a seed that nobody sees until the end."
      : "The dice come from a seed that the game’s creator chose, and so could foresee.";
  return html`
    <details>
      <summary>Are the dice fair?</summary>
      <p>${secrecy} Its digest has been public from the start: <code>${commitment}</code></p>
      ${seed && html`<p>The seed was <code>${seed}</code></p>`}
    </details>
  `;
}
