// What stands on the table, in words beside the map.
import { html } from "../../parts/html.js";

/** @param {{layout: Api["Layout"]}} props */
export function Legend({ layout: { legend, deviations } }) {
  if (legend.length + deviations.length === 0) return null;
  const entry = (/** @type {Api["LegendEntry"]} */ { name, pieces, inPlay }) =>
    html`<li><strong>${name}</strong> <small>${pieces.join(", ")}</small><p>${inPlay}</p></li>`;
  const concessions = html`
    <h3>Rules that gave way</h3>
    <ul>${deviations.map(({ message }) => html`<li>${message}</li>`)}</ul>
  `;
  return html`
    <section class="card" aria-label="On the table">
      <h2>On the table</h2>
      <ul class="play-list">${legend.map(entry)}</ul>
      ${deviations.length > 0 && concessions}
    </section>
  `;
}
