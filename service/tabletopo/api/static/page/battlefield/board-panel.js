// Choosing a board, and reading how it plays.
import { Button, Form } from "../parts/buttons.js";
import { NumberField, Select, TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { themeIn, themesByGame } from "./catalogue.js";
import { Options } from "./options.js";
import { scenariosOf } from "./recipe.js";
import { attached } from "./steps.js";
import { StockPicker } from "./stock-picker.js";

/** @typedef {{form: import("./form.js").RecipeForm, catalogue: import("./catalogue.js").Catalogue}} Props */

/** @param {Props} props */
export function BoardPanel({ form, catalogue }) {
  const theme = themeIn(catalogue, form.values.theme);

  function submit() {
    form.apply(form.hasChanges ? {} : { seed: "" });
    scrollTo(0, 0);
  }

  /** @param {KeyboardEvent} event Enter in a field asks for what the form shows, and never for new dice. */
  function keepSeed(event) {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && !form.hasChanges) event.preventDefault();
  }

  const anotherBoard = attached().locked?.length ? "Remake the unlocked pieces" : "New board";
  return html`
    <${Form} class="card" onSubmit=${submit} onKeyDown=${keepSeed}>
      <div class="fields">
        <${Select} label="Theme" options=${themesByGame(catalogue)} value=${theme?.id}
          onChange=${(/** @type {string} */ id) => form.apply({ theme: id })} />
        <${ScenarioSelect} form=${form} catalogue=${catalogue} />
      </div>
      <div class="battlefield-size">
        <${NumberField} label="Width, in" placeholder=${theme?.width} ...${form.field("width")} />
        <${NumberField} label="Depth, in" placeholder=${theme?.depth} ...${form.field("depth")} />
        <${TextField} label="Seed" placeholder="Any words" autocapitalize="off" spellcheck=${false} ...${form.field("seed")} />
      </div>
      <div class="battlefield-folds">
        <${StockPicker} form=${form} />
        <${Options} form=${form} catalogue=${catalogue} />
      </div>
      <div class="action-bar">
        <${Button} type="submit" look="primary">${form.hasChanges ? "Show this board" : anotherBoard}<//>
        ${form.hasChanges && html`<${Button} onPress=${form.discard}>Cancel<//>`}
      </div>
    <//>
  `;
}

/** @param {Props} props Of several scenarios that one board suits, another is drawn on the same terrain. */
function ScenarioSelect({ form, catalogue }) {
  const suited = scenariosOf(form.values);
  const { theme, deployment = "", deploymentDepth, drawn } = form.values;
  const hasOwnStrips = ["shortEdges", "none"].includes(deployment) || deploymentDepth;
  const usual = hasOwnStrips ? null : themeIn(catalogue, theme)?.scenario;
  const options = usual ? catalogue.scenarios : [{ id: "", name: "No objectives" }, ...catalogue.scenarios];
  const shown = drawn ?? suited[0] ?? usual ?? "";
  /** @param {string} id */
  function choose(id) {
    const isAmongSeveral = suited.length > 1 && suited.includes(id);
    form.apply(isAmongSeveral ? { drawn: id } : { scenario: id, drawn: "" });
  }
  return html`<${Select} label="Scenario" options=${options} value=${shown} onChange=${choose} />`;
}
