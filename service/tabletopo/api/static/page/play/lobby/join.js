// Taking a seat with a code, which is typed or comes in a link.
import { useEffect, useState } from "preact/hooks";
import { useTask } from "../../client/answers.js";
import { post } from "../../client/api.js";
import { Failure } from "../../client/failure.js";
import { Button, Form } from "../../parts/buttons.js";
import { kept } from "../../parts/device.js";
import { TextField } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { FailureNotice } from "../../parts/notices.js";
import { go } from "../../shell/address.js";
import { namesOf } from "../session/names.js";
import { AskingButton } from "../session/question.js";
import { gamesHere, newRequestId, Seats } from "../session/seats.js";
import { ownName } from "./own-name.js";

/** @type {Record<string, string | undefined>} */
const REFUSALS = {
  "code-used": "Another device has used this code. Ask for a new one.",
  "code-expired": "This code has expired. Ask for a new one.",
  "unknown-code": "No game has this code. Check it: it has eight letters and digits, such as K7QM-4XPD.",
};

/** A code works once. If its answer is lost, only the same request can still get the seat. */
const attempt = kept("play/joining", { code: "", requestId: "" });

/** @param {string} code */
const plain = (code) => code.toUpperCase().replace(/[\s-]/g, "");

/** @type {(code: string, name: string, signal: AbortSignal) => Promise<string>} Gives the session's id. */
async function join(code, name, signal) {
  if (attempt.value.code !== code) attempt.set({ code, requestId: newRequestId() });
  try {
    const body = { ...attempt.value, name: name.trim() || undefined };
    const { id, seat, token } = await post("/v1/join", { body, signal });
    const seats = new Seats(id);
    seats.take(seat, token);
    seats.keep({ joinedBy: code });
    return id;
  } catch (error) {
    const sentence = error instanceof Failure && REFUSALS[error.faults[0]?.rule];
    throw sentence ? new Failure("not-found", sentence) : error;
  }
}

/** @param {{code?: string, session?: Api["Session"], title?: string}} props A link gives all three. */
export function JoinForm({ code: linked, session, title }) {
  const [typed, setTyped] = useState("");
  const [name, setName] = useState(ownName.value);
  const code = plain(linked ?? typed);
  const open = (/** @type {string} */ id) => go({ view: "play", session: id }, { replace: Boolean(linked) });

  /** @param {Seats} seats */
  const madeTheCode = (seats) => Object.values(seats.keeping.codes ?? {}).some((made) => plain(made.code) === code);
  const ownGame = gamesHere().find((seats) => seats.id === session?.id || madeTheCode(seats));
  const isSeatedByIt = ownGame?.keeping.joinedBy === code;
  useEffect(() => {
    if (isSeatedByIt && session) open(session.id);
  }, [isSeatedByIt]);

  const joining = useTask(code, async (signal) => {
    const id = await join(code, ownGame ? "" : name, signal);
    if (!ownGame) ownName.set(name);
    open(id);
  });

  const codeField = html`
    <${TextField}
      label="Code" placeholder="8 characters" value=${typed} onChange=${setTyped}
      required maxlength="40" autocapitalize="characters" spellcheck=${false}
    />
  `;
  const nameField = html`<${TextField} label="Your name" placeholder="Optional" maxlength="40" value=${name} onChange=${setName} />`;
  const asNewcomer = html`
    <${Button} type="submit" look="primary">Join<//>
    ${session && html`<${Button} onPress=${() => open(session.id)}>Just watch<//>`}
  `;
  const asPlayer = html`
    <p>This device already has a seat in that game. The code is meant for another phone.</p>
    <${Button} type="submit" look="primary">Back to my seat<//>
    <${AskingButton} label="Use the code here" question="Use the code here?" yes="Yes, use it" onYes=${joining.run}>
      This device will play that seat too, and the code will no longer work for anyone else.
    <//>
  `;
  const named = session?.players.filter((player) => player.name).map(({ seat }) => seat) ?? [];
  return html`
    <${Form} class="card narrow" onSubmit=${() => (ownGame ? open(ownGame.id) : joining.run())}>
      ${session ? html`<h1>Join a game</h1>` : html`<h2>Join with a code</h2>`}
      ${session && html`<p>${title}${named.length > 0 && `, with ${namesOf(session, named)}`}.</p>`}
      <div class="fields">${!linked && codeField}${!ownGame && nameField}</div>
      <${FailureNotice} failure=${joining.failure} />
      <div class="row fill">${ownGame ? asPlayer : asNewcomer}</div>
    <//>
  `;
}
