// How a full table plays, and what can be done with it.
import { post } from "../../client/api.js";
import { BoardFiles } from "../../parts/board-files.js";
import { Button } from "../../parts/buttons.js";
import { html } from "../../parts/html.js";
import { Link } from "../../parts/link.js";
import { go } from "../../shell/address.js";

/** @param {{session: Api["Session"], layout: Api["Layout"]}} props */
export function Result({ session: { id, status }, layout }) {
  async function openAsBattlefield() {
    const saved = await post("/v1/boards", { body: { session: id } });
    go({ view: "battlefield", board: saved.id });
  }
  const hasLine = layout.pieces.some(({ path }) => path);
  const riverLink = { view: "play", game: "toxic-river", setup: id };
  const nextSteps = html`
    <div class="row fill">
      <${Button} onPress=${openAsBattlefield}>Open in Battlefield<//>
      ${hasLine && html`<${Link} class="button" to=${riverLink}>Play a toxic river on it<//>`}
    </div>
    <details>
      <summary>Sheets, pictures and files</summary>
      <div class="stack"><${BoardFiles} source=${() => ({ route: "/v1/sessions/{id}", path: { id } })} /></div>
    </details>
  `;
  return html`
    ${layout.play && html`<h2>How it plays</h2><p>${layout.play.verdict}</p>`}
    ${status === "finished" && nextSteps}
  `;
}
