import { html } from "../parts/html.js";
import { address } from "../shell/address.js";
import { Lobby } from "./lobby/lobby.js";
import { SessionView } from "./session/session-view.js";

export function PlayView() {
  const { session } = address.value;
  return session ? html`<${SessionView} key=${session} id=${session} />` : html`<${Lobby} />`;
}
