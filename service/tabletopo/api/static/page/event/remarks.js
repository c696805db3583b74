// The server's warnings and faults. Unlike a FailureNotice they never scroll the page, as the organiser may be typing.
import { html } from "../parts/html.js";

const MOST_SENTENCES = 6;

/** @param {{tone?: "note" | "bad", sentences: string[]}} props */
export function Remarks({ tone = "note", sentences }) {
  const distinct = [...new Set(sentences)].map((sentence) => html`<p>${sentence}</p>`);
  if (distinct.length === 0) return null;
  const rest = distinct.slice(MOST_SENTENCES);
  return html`
    <div class="notice ${tone}" role="status">
      ${distinct.slice(0, MOST_SENTENCES)}
      ${rest.length > 0 && html`<details><summary>And ${rest.length} more</summary>${rest}</details>`}
    </div>
  `;
}
