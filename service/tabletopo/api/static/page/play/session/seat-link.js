// An invitation that carries a seat's own token after its `#`, as version 1.0 of the page made them.
import { useEffect } from "preact/hooks";
import { useAnswer } from "../../client/answers.js";
import { get } from "../../client/api.js";
import { Button } from "../../parts/buttons.js";
import { html } from "../../parts/html.js";
import { FailureNotice, Loading } from "../../parts/notices.js";
import { go } from "../../shell/address.js";
import { nameOf, namesOf } from "./names.js";

/**
 * The token is kept only once the server has named its seat, and then leaves the address, so that this can be shared.
 * @param {{token: string, session: Api["Session"], seats: import("./seats.js").Seats}} props
 */
export function SeatLink({ token, session, seats }) {
  // A header cannot carry whatever a mangled link may hold.
  const sendable = encodeURIComponent(token);
  const player = useAnswer(token, (signal) =>
    get("/v1/sessions/{id}/seat", { path: { id: session.id }, token: sendable, signal }),
  );
  const seat = player.value?.seat;
  const others = seats.held.filter((held) => held !== seat);
  const needsNoAsking = seat !== undefined && (others.length === 0 || seats.held.includes(seat));

  const leave = () => go({ view: "play", session: session.id }, { replace: true });
  function accept() {
    if (seat) seats.take(seat, token);
    leave();
  }
  useEffect(() => {
    if (needsNoAsking) accept();
  }, [needsNoAsking]);

  if (player.failure?.code === "bad-token") {
    return html`
      <div class="card narrow">
        <h1>This invitation does not work</h1>
        <p>Its link is cut off, or its seat has moved to another device. Open the whole link, or ask for a new one.</p>
        <${Button} onPress=${leave}>${others.length > 0 ? "Back to my seat" : "Watch the game"}<//>
      </div>
    `;
  }
  if (player.failure) return html`<${FailureNotice} failure=${player.failure} retry=${player.run} />`;
  if (seat === undefined || needsNoAsking) return html`<${Loading} />`;
  return html`
    <div class="card narrow">
      <h1>Play for ${nameOf(session, seat)} too?</h1>
      <p>This device already plays for ${namesOf(session, others)}. The link is meant for the other player’s.</p>
      <div class="row fill">
        <${Button} look="primary" onPress=${leave}>No, back to my seat<//>
        <${Button} onPress=${accept}>Yes, play both here<//>
      </div>
    </div>
  `;
}
