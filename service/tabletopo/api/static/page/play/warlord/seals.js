// A seal pins a deck's list without showing it, so that the others can check the deck once it is shown.
import { useState } from "preact/hooks";
import { useAnswer } from "../../client/answers.js";
import { TextArea } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { Notice } from "../../parts/notices.js";
import { namesOf } from "../session/names.js";

/** A browser hashes only for a page that came by HTTPS, or from its own machine. */
export const canSeal = isSecureContext;

/** @param {string} list Neither the order of its lines nor their case or spacing matters. A blank one has no seal. */
export async function sealOf(list) {
  const lines = list.normalize().toLowerCase().split("\n");
  const cards = lines.map((line) => line.trim().replace(/\s+/g, " ")).filter(Boolean);
  if (cards.length === 0) return undefined;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(cards.sort().join("\n")));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {{session: Api["Session"], decks: Api["Deck"][]}} props */
export function SealCheck({ session, decks }) {
  const [list, setList] = useState("");
  const seal = useAnswer(list, () => sealOf(list));
  const owners = decks.filter(({ deckHash }) => deckHash === seal.value).map(({ seat }) => seat);
  const verdict =
    owners.length > 0
      ? html`<${Notice} tone="good">This is the list that ${namesOf(session, owners)} locked.<//>`
      : html`<${Notice}>Nobody locked this list.<//>`;
  return html`
    <details>
      <summary>Check a deck against its seal</summary>
      <div class="stack">
        <${TextArea} label="The list to check" value=${list} onChange=${setList} />
        ${seal.value && !seal.stale && verdict}
      </div>
    </details>
  `;
}
