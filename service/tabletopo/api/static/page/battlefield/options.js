// The options that most boards can do without.
import { Checkbox, NumberField, Select, TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { themeIn } from "./catalogue.js";
import { scenariosOf, usualSymmetry } from "./recipe.js";

const STRIPS = [
  { id: "", name: "Usual" },
  { id: "longEdges", name: "Long edges" },
  { id: "shortEdges", name: "Short edges" },
  { id: "none", name: "None" },
];
const OPENNESS = [
  { id: "", name: "As it comes" },
  { id: "0.05", name: "5%: dense" },
  { id: "0.15", name: "15%" },
  { id: "0.3", name: "30%" },
  { id: "0.5", name: "50%" },
  { id: "0.75", name: "75%: open" },
];

/** @param {import("./board-panel.js").Props} props */
export function Options({ form, catalogue }) {
  const { values } = form;
  const theme = themeIn(catalogue, values.theme);
  const isListed = OPENNESS.some(({ id }) => id === (values.openness ?? ""));
  const openness = isListed
    ? OPENNESS
    : [...OPENNESS, { id: values.openness, name: `${Math.round(100 * Number(values.openness))}%` }];

  /**
   * @param {string} label
   * @param {import("./recipe.js").Name} name
   * @param {{usual: string, on?: string, off?: string}} texts
   */
  function toggle(label, name, { usual, on = "true", off = "false" }) {
    /** @param {boolean} isOn */
    function change(isOn) {
      const text = isOn ? on : off;
      form.type({ [name]: text === usual ? "" : text });
    }
    return html`<${Checkbox} label=${label} value=${(values[name] || usual) === on} onChange=${change} />`;
  }

  return html`
    <details>
      <summary>More options</summary>
      <div class="stack">
        <div class="fields">
          ${!theme?.pieces && html`<${NumberField} label=${theme?.quota ? "Pieces" : "Rolls"} placeholder="By the rules" step="1" ...${form.field("rolls")} />`}
          <${NumberField} label="Gap between pieces, in" placeholder="Usual" ...${form.field("gap")} />
          <${Select} label="Deployment strips" options=${STRIPS} ...${form.field("deployment")} />
          <${NumberField} label="Strip depth, in" placeholder="Usual" ...${form.field("deploymentDepth")} />
          <${Select} label="Clear lines of sight" options=${openness} ...${form.field("openness")} />
          <${NumberField} label="Widest base to get through, in" placeholder="Usual" ...${form.field("passage")} />
        </div>
        <div>
          ${toggle("The same from both sides", "symmetry", { usual: usualSymmetry(theme), on: "rotational", off: "none" })}
          ${toggle("Long rivers, chasms and walls", "longFeatures", { usual: "false" })}
          ${toggle("Pieces stand on whole inches", "snap", { usual: "true" })}
        </div>
        <${TextField} label="Arrangement" hint="Any words. The same pieces are placed anew." autocapitalize="off" ...${form.field("arrangement")} />
        <${OtherScenarios} form=${form} catalogue=${catalogue} />
      </div>
    </details>
  `;
}

/** @param {import("./board-panel.js").Props} props */
function OtherScenarios({ form, catalogue }) {
  const [first = themeIn(catalogue, form.values.theme)?.scenario, ...others] = scenariosOf(form.values);
  if (!first) return null;

  /** @param {Api["Scenario"]} scenario */
  function choice({ id, name }) {
    /** @param {boolean} isSuited */
    function change(isSuited) {
      const rest = isSuited ? [...others, id] : others.filter((other) => other !== id);
      form.type({ scenario: [first, ...rest].join(",") });
    }
    return html`<${Checkbox} label=${name} value=${others.includes(id)} onChange=${change} />`;
  }

  return html`
    <fieldset>
      <legend>The terrain must also suit</legend>
      ${catalogue.scenarios.filter(({ id }) => id !== first).map(choice)}
    </fieldset>
  `;
}
