// A model on the map, with its reach and its view.
import { html } from "../parts/html.js";

/** @param {{at: Point, diameter: number}} props */
export const Model = ({ at: [x, y], diameter }) =>
  html`<circle class="battlefield-model" cx=${x} cy=${y} r=${diameter / 2} />`;

/** @param {{board: Api["Board"], measuring: import("./measuring.js").Measuring}} props */
export function Shading({ board, measuring: { reach, view } }) {
  const wholeBoard = `M0 0H${board.width}V${board.depth}H0z`;
  return html`
    ${
      view &&
      html`
      <path class="battlefield-hidden" d=${wholeBoard + pathOf([...view.area, ...view.unspecified])} />
      <path class="battlefield-unsure" d=${pathOf(view.unspecified)} />
    `
    }
    ${reach && html`<path class="battlefield-reach" d=${pathOf(reach.area)} />`}
  `;
}

/** @param {Api["Region"][]} regions */
function pathOf(regions) {
  const rings = regions.flatMap(({ outline, holes }) => [outline, ...holes]);
  return rings.map((ring) => `M${ring.join(" ")}z`).join("");
}
