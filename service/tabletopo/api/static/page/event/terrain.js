// What the boards are made of: the club's collection, a theme, and the size of the tables.
import { NumberField, Select } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { choices, nameIn } from "./catalogue.js";
import { Collection } from "./collection.js";
import { Remarks } from "./remarks.js";
import { USUAL_THEME } from "./settings.js";
import { TrialFaults } from "./trial.js";

const SYMMETRIES = [
  { id: "none", name: "None" },
  { id: "rotational", name: "Both halves alike" },
];

/** @param {import("./trial.js").PartProps} props */
export function Terrain({ draft, change, trial, catalogue }) {
  const hasStock = Boolean(draft.stock?.length);
  const tried = trial.value?.announcement.rounds[0];
  const theme = draft.theme || draft.rounds[0].theme || (hasStock && tried?.theme) || USUAL_THEME;
  const usual = draft.rounds[0].theme ? "As each round says" : `Automatic: ${nameIn(catalogue?.themes, theme)}`;
  /** @param {"theme" | "width" | "depth" | "symmetry"} name */
  const bound = (name) => ({
    value: draft[name] ?? "",
    onChange: (/** @type {string} */ value) => change({ [name]: value }),
  });
  return html`
    <section class="card">
      <h2>Terrain</h2>
      <${Collection} draft=${draft} change=${change} theme=${theme} />
      <${TrialFaults} trial=${trial} about="terrain" />
      ${trial.value && !trial.failure && html`<${Outlook} plan=${trial.value} isStale=${trial.stale} />`}
      <div class="event-fields">
        <${Select} label="Theme" options=${choices(draft.theme ? "Automatic" : usual, catalogue?.themes, draft.theme)} ...${bound("theme")} />
        <${Select} label="Symmetry" options=${choices("As the theme has it", SYMMETRIES, draft.symmetry)} ...${bound("symmetry")} />
      </div>
      <div class="fields">
        <${NumberField} label="Width, inches" min="1" placeholder=${tried?.width} ...${bound("width")} />
        <${NumberField} label="Depth, inches" min="1" placeholder=${tried?.depth} ...${bound("depth")} />
      </div>
    </section>
  `;
}

/** @param {{plan: Api["TournamentPlan"], isStale: boolean}} props A stale one keeps its room, so that no field jumps. */
function Outlook({ plan, isStale }) {
  const boards = plan.rounds.flatMap(({ tables }) => tables).filter(({ terrain }) => !terrain);
  const counts = boards.map(({ pieces }) => pieces.reduce((sum, { count }) => sum + count, 0));
  if (counts.length === 0) return null;
  const fewest = Math.min(...counts);
  const most = Math.max(...counts);
  return html`
    <div class="stack ${isStale ? "stale" : ""}" inert=${isStale}>
      <p>In a trial, each table got <strong>${fewest === most ? most : `${fewest} to ${most}`} pieces</strong>.</p>
      <${Remarks} sentences=${plan.warnings} />
    </div>
  `;
}
