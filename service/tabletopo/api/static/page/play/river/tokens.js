// Fighters and other models on the picture of the river.
import { clamp } from "../../map/geometry.js";
import { NameTag } from "../../map/name-tag.js";
import { Pinned } from "../../map/overlay.js";
import { html } from "../../parts/html.js";
import { lengthOf, locate, pointAlong, resampled } from "../../map/paths.js";
import { beside } from "./banks.js";

const STEP_INCHES = 0.5;
const LONGEST_LABEL = 14;

/** @param {{at: Point, seat: number | null, name?: string, look?: string, isBelow?: boolean}} props */
export function Token({ at, seat, name = "", look = "", isBelow = false }) {
  const letters = [...name];
  const label = letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL).join("")}…` : name;
  return html`
    <g class="river-token seat-${seat} ${look}">
      <${Pinned} at=${at}>
        <circle r=${name ? 8 : 6} />
        ${look === "outOfAction" && html`<path d="M-4-4 4 4M4-4-4 4" />`}
      <//>
      ${name && html`<${NameTag} at=${at} text=${label} isBelow=${isBelow} />`}
    </g>
  `;
}

/** @type {(river: Api["River"], fighter: Api["Fighter"]) => Point} */
export function whereIs({ path }, { status, at, landing, fellAt, drift }) {
  if (status === "ashore" && at) return at;
  if (status === "landing" && landing) return landing.suggested;
  return pointAlong(path, fellAt + (drift ?? 0));
}

/** @param {{river: Api["River"], fighter: Api["Fighter"], at?: Point, isFollowed: boolean}} props */
export function FighterToken({ river, fighter, at = whereIs(river, fighter), isFollowed }) {
  const { name, owner, status } = fighter;
  const isBelow = at[1] > locate(river.path, at).at[1];
  return html`
    ${isFollowed && html`<${Track} key=${fighter.roll?.index} river=${river} fighter=${fighter} end=${at} />`}
    <${Token} at=${at} seat=${owner} name=${name} look=${status} isBelow=${isBelow} />
  `;
}

/** @param {{river: Api["River"], fighter: Api["Fighter"], end: Point}} props From the fall, through the water, to the end. */
function Track({ river, fighter: { fellAt, bank, base }, end }) {
  const start = beside(river, { along: fellAt, bank }, base);
  const leavesAt = clamp(locate(river.path, end).along, 0, lengthOf(river.path));
  const points = [start, ...resampled(river.path, STEP_INCHES, fellAt, leavesAt), end];
  return html`
    <polyline class="river-track" points=${points.join(" ")} pathLength="1" />
    <${Pinned} at=${start}><circle class="river-splash" r="4" /><//>
  `;
}

/** @param {{river: Api["River"], fighter: Api["Fighter"]}} props Where a fighter may come ashore. */
export function Landings({ river, fighter: { landing, base } }) {
  /** @param {Api["BankStretch"]} stretch */
  function strip({ bank, start, end }) {
    const steps = Math.ceil((end - start) / STEP_INCHES) || 1;
    const alongs = Array.from({ length: steps + 1 }, (_, index) => start + ((end - start) * index) / steps);
    return alongs.map((along) => beside(river, { along, bank }, base));
  }
  const strips = [...(landing?.stretches ?? []).map(strip), ...(landing?.crossings ?? []).map(({ at }) => [at, at])];
  return strips.map((points) => html`<polyline class="river-landing" points=${points.join(" ")} />`);
}
