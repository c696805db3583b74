// What the players may agree where a game gives no rule. Only what has come up is asked.
import { useRef } from "preact/hooks";
import { NumberField, Select } from "../parts/fields.js";
import { html } from "../parts/html.js";

/** A ruling that lacks a rule ends by naming the parameter that would stand in for it. */
export const PARAMETER_WANTED = / Supply (?:costs\.)?(\w+)\.$/;

const NOT_AGREED = "Not agreed";
const BLOCKING = [
  { id: "", name: NOT_AGREED },
  { id: "true", name: "Blocks it" },
  { id: "false", name: "Does not" },
];
const OBSTACLE_SHARES = [
  { id: "", name: NOT_AGREED },
  { id: "0", name: "Nothing" },
  { id: "0.25", name: "A quarter" },
  { id: "0.5", name: "Half" },
  { id: "1", name: "All of it" },
];
const COSTS = [
  { id: "", name: NOT_AGREED },
  { id: "1", name: "Full speed" },
  { id: "1.5", name: "Two thirds" },
  { id: "2", name: "Half speed" },
  { id: "3", name: "A third" },
  { id: "4", name: "A quarter" },
];

/** @type {{name: keyof import("./measuring.js").Model, label: string, options?: object[]}[]} */
const AGREEMENTS = [
  { name: "sightDepth", label: "Sight into jungle, in" },
  { name: "unspecifiedBlocks", label: "Ground with no rule for sight", options: BLOCKING },
  { name: "unspecified", label: "Speed in jungle", options: COSTS },
  { name: "difficult", label: "Speed in difficult ground", options: COSTS },
  { name: "veryDifficult", label: "Speed in very difficult ground", options: COSTS },
  { name: "obstacle", label: "Of a move, an obstacle takes", options: OBSTACLE_SHARES },
];

/** @param {{measuring: import("./measuring.js").Measuring}} props */
export function Agreements({ measuring: { model, reasons, field } }) {
  // A question stays once it has been shown, so that no field goes while it is being changed.
  const shown = useRef(new Set()).current;
  for (const { message } of reasons) shown.add(message.match(PARAMETER_WANTED)?.[1]);
  const agreements = AGREEMENTS.filter(({ name }) => shown.has(name) || model[name]);
  for (const { name } of agreements) shown.add(name);
  if (agreements.length === 0) return null;

  /** @param {(typeof AGREEMENTS)[number]} agreement */
  function question({ name, label, options }) {
    if (options) return html`<${Select} key=${name} label=${label} options=${options} ...${field(name)} />`;
    return html`<${NumberField} key=${name} label=${label} placeholder=${NOT_AGREED} min="0" ...${field(name)} />`;
  }
  return html`
    <h3>Agree what the game leaves open</h3>
    <div class="fields">${agreements.map(question)}</div>
  `;
}
