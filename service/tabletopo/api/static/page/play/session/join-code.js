// A seat's code, for another device to scan or type.
import { post } from "../../client/api.js";
import { Button } from "../../parts/buttons.js";
import { html } from "../../parts/html.js";
import { SharedLink } from "../../parts/sharing.js";
import { linkTo } from "../../shell/address.js";

/** @typedef {import("./seats.js").Seats} Seats */

/** @type {(seats: Seats, seat: number) => Promise<void>} */
export async function makeCode(seats, seat) {
  const token = seats.keeping.tokens[seat] ?? seats.spare[seat];
  const code = await post("/v1/sessions/{id}/join-codes", { path: { id: seats.id }, token });
  seats.keep({ codes: { ...seats.keeping.codes, [seat]: code } });
}

/** @param {{seats: Seats, seat: number}} props */
export function JoinCode({ seats, seat }) {
  const made = seats.keeping.codes?.[seat];
  const renew = () => makeCode(seats, seat);
  if (!made || Date.parse(made.expiresAt) < Date.now()) {
    return html`<${Button} look="primary" onPress=${renew}>Make a code<//>`;
  }
  const link = `${linkTo({ view: "play", session: seats.id })}#join=${made.code}`;
  const until = new Date(made.expiresAt).toLocaleTimeString([], { timeStyle: "short" });
  return html`
    <p>Scan this, or open Play on the other phone and type the code.</p>
    <p class="play-code">${made.code}</p>
    <${SharedLink} link=${link} label="Invitation link" title="Join my game" />
    <div class="row spread">
      <small>It works once, until ${until}.</small>
      <${Button} look="quiet" onPress=${renew}>New code<//>
    </div>
  `;
}
