// The form that starts a game.
import { useState } from "preact/hooks";
import { useTask } from "../../client/answers.js";
import { post } from "../../client/api.js";
import { Button, Form } from "../../parts/buttons.js";
import { Checkbox, Counter, Segments, TextField } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { FailureNotice } from "../../parts/notices.js";
import { go } from "../../shell/address.js";
import { Seats } from "../session/seats.js";
import { ownName } from "./own-name.js";

const USUAL_PLAYERS = 2;
const DEVICES = [
  { id: "each", name: "A phone each" },
  { id: "one", name: "This one device" },
];

/** @param {{game: import("../games.js").Game}} props */
export function StartForm({ game }) {
  const [ownOptions, setOwnOptions] = useState(/** @type {Api["SessionOptions"]} */ ({}));
  const [count, setCount] = useState(USUAL_PLAYERS);
  const [devices, setDevices] = useState("each");
  const [typedNames, setTypedNames] = useState(/** @type {Record<number, string>} */ ({ 1: ownName.value }));
  const [handDice, setHandDice] = useState(false);

  const everySeat = Array.from({ length: count }, (_, index) => index + 1);
  const here = devices === "one" ? everySeat : [1];
  const countVaries = game.seats.least < game.seats.most;
  const request = {
    procedure: game.id,
    options: { ...ownOptions, handDice, seats: countVaries ? count : undefined },
    names: here.map((seat) => typedNames[seat]?.trim() || `Player ${seat}`),
    invite: everySeat.filter((seat) => !here.includes(seat)),
  };
  const starting = useTask(request, async (signal) => {
    const made = await post("/v1/sessions", { body: request, signal });
    keepSeats(made, here);
    ownName.set(typedNames[1]);
    go({ view: "play", session: made.id }, { replace: true });
    scrollTo(0, 0);
  });

  const nameField = (/** @type {number} */ seat) => html`
    <${TextField}
      key=${seat} label=${here.length > 1 ? `Player ${seat}’s name` : "Your name"} placeholder="Optional" maxlength="40"
      value=${typedNames[seat]} onChange=${(/** @type {string} */ name) => setTypedNames({ ...typedNames, [seat]: name })}
    />
  `;
  return html`
    <${Form} class="card narrow" onSubmit=${starting.run}>
      <h1>${game.name}</h1>
      <p class="faded">${game.about}</p>
      ${countVaries && html`<${Counter} label="Players" ...${game.seats} value=${count} onChange=${setCount} />`}
      ${count > 1 && html`<${Segments} label="Players use" options=${DEVICES} value=${devices} onChange=${setDevices} />`}
      <div class="fields">${here.map(nameField)}</div>
      ${game.takesHandDice && html`<${Checkbox} label="We may roll our own dice" value=${handDice} onChange=${setHandDice} />`}
      ${game.Options && html`<${game.Options} onChange=${setOwnOptions} />`}
      <${FailureNotice} failure=${starting.failure} />
      <div class="action-bar"><${Button} type="submit" look="primary">Start<//></div>
    <//>
  `;
}

/** @type {(made: Api["NewSession"], here: number[]) => void} */
function keepSeats({ id, seats, joinCodes }, here) {
  /** @param {Api["Seat"][]} some */
  const tokensOf = (some) => Object.fromEntries(some.map(({ seat, token }) => [seat, token]));
  new Seats(id).keep({
    tokens: tokensOf(seats.filter(({ seat }) => here.includes(seat))),
    spare: tokensOf(seats.filter(({ seat }) => !here.includes(seat))),
    codes: Object.fromEntries(joinCodes.map((code) => [code.seat, code])),
  });
}
