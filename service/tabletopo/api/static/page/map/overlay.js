// What may be drawn over a map. Places are in inches, but dots and text keep their size on the screen.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { html } from "../parts/html.js";

/** @typedef {"chosen" | "ghost" | "wrong" | "outlined"} Look */

export const InchesPerPixel = createContext(1);
export const BoardSize = createContext({ width: 0, depth: 0 });

/** @param {{at: Point, children: Children}} props Its children are measured in pixels from that point. */
export function Pinned({ at, children }) {
  const scale = useContext(InchesPerPixel);
  return html`<g transform="translate(${at[0]} ${at[1]}) scale(${scale})">${children}</g>`;
}

/** @param {{at: Point, children: Children}} props */
export const Label = ({ at, children }) => html`<${Pinned} at=${at}><text class="map-label">${children}</text><//>`;

/** @param {{at: Point, look?: Look}} props */
export const Dot = ({ at, look = "ghost" }) => html`<${Pinned} at=${at}><circle class="map-dot ${look}" r="6" /><//>`;

/**
 * A piece, a crossing or a trail: its outline if it has one, or else its path at its width.
 * @param {{of: {outline?: Point[] | null, path?: Point[] | null, width?: number | null}, look?: Look}} props
 */
export function Shape({ of: { outline, path, width }, look = "ghost" }) {
  if (outline) return html`<polygon class="map-area ${look}" points=${outline.join(" ")} />`;
  return html`<polyline class="map-line ${look}" points=${path?.join(" ")} stroke-width=${width ?? 1} />`;
}

/** @param {{zones: Api["Zone"][]}} props */
export function Zones({ zones }) {
  return zones.map(
    ({ side, outline }, index) => html`
      <polygon class="map-zone ${index === 0 ? "first" : "second"}" data-side=${side} points=${outline.join(" ")} />
    `,
  );
}

/** @param {{objectives: Api["Objective"][]}} props */
export function Objectives({ objectives }) {
  return objectives.map(
    ({ at }, index) => html`
      <${Pinned} at=${at}>
        <circle class="map-objective" r="8" />
        <text class="map-number">${index + 1}</text>
      <//>
    `,
  );
}
