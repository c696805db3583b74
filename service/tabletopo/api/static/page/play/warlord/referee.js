// Asks what the terrain does to an act.
import { useRef, useState } from "preact/hooks";
import { useAnswer } from "../../client/answers.js";
import { get, post } from "../../client/api.js";
import { Button } from "../../parts/buttons.js";
import { Checkbox, Counter, Segments, Select } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { Answered, Notice } from "../../parts/notices.js";
import { ACTS, CHARACTER, startOf } from "./acts.js";

/** @typedef {Record<string, import("./acts.js").Value>} Values */

const TEXT_LEFT = {
  whole: "All its text applies.",
  alignment: "Only its alignment applies.",
  blank: "Its text is blank.",
};

/** @param {{id: string, terrain: Api["Roll"]}} props `id` is the session's, whose own table may have the terrain. */
export function Referee({ id, terrain }) {
  const [act, setAct] = useState(ACTS[0]);
  const [values, setValues] = useState(startOf(act.facts));
  const [army, setArmy] = useState([startOf(CHARACTER)]);
  const isArmy = act.id === "starting-army";
  const asked = /** @type {Api["WarlordActInput"]} */ ({ type: act.id, ...(isArmy ? { characters: army } : values) });

  const sessionPack = useRef(/** @type {Api["SessionPack"] | null} */ (null));
  const ruling = useAnswer(asked, async (signal) => {
    sessionPack.current ??= await get("/v1/sessions/{id}/pack", { path: { id }, signal });
    const { pack, tables } = sessionPack.current;
    const table = tables.find(({ entries }) => entries.some(({ name }) => name === terrain.entry.name));
    return post("/v1/rulings/warlord", { body: { pack, table: table?.id, roll: terrain.total, act: asked }, signal });
  });

  /** @param {string} type */
  function pick(type) {
    const picked = ACTS.find((each) => each.id === type) ?? act;
    setAct(picked);
    setValues(startOf(picked.facts));
  }
  return html`
    <h2>What does it do to…</h2>
    <${Select} label="An act" options=${ACTS} value=${act.id} onChange=${pick} />
    ${isArmy ? html`<${Army} army=${army} onChange=${setArmy} />` : html`<${Facts} facts=${act.facts} values=${values} onChange=${setValues} />`}
    <${Answered} answer=${ruling}>${Ruling}<//>
  `;
}

/** @param {{facts: import("./acts.js").Fact[], values: Values, onChange: (values: Values) => void}} props */
function Facts({ facts, values, onChange }) {
  return facts.map(({ name, start, ...given }) => {
    const field = { string: Segments, boolean: Checkbox, number: Counter }[String(typeof start)];
    const set = (/** @type {import("./acts.js").Value} */ value) => onChange({ ...values, [name]: value });
    return html`<${field} key=${name} ...${given} value=${values[name]} onChange=${set} />`;
  });
}

/** @param {{army: Values[], onChange: (army: Values[]) => void}} props */
function Army({ army, onChange }) {
  /** @type {(values: Values, index: number) => Children} */
  const member = (values, index) => html`
    <fieldset class="play-group">
      <legend>Character ${index + 1}</legend>
      <${Facts} facts=${CHARACTER} values=${values} onChange=${(/** @type {Values} */ now) => onChange(army.with(index, now))} />
    </fieldset>
  `;
  return html`
    ${army.map(member)}
    <div class="row fill">
      <${Button} repeats disabled=${army.length === 1} onPress=${() => onChange(army.slice(0, -1))}>Drop the last<//>
      <${Button} repeats onPress=${() => onChange([...army, army[army.length - 1]])}>Add a character<//>
    </div>
  `;
}

/** @param {Api["WarlordRuling"]} ruling */
function Ruling({ allowed, ranks, bonus, wounds, natural, text, reasons }) {
  const outcomes = [
    allowed ? "Allowed." : "Not allowed.",
    ranks !== null && `Ranks: ${ranks}.`,
    bonus !== null && `Bonus: ${bonus > 0 ? "+" : ""}${bonus}.`,
    wounds !== null && `Wounds: ${wounds}.`,
    natural !== null && `It counts as a natural ${natural}.`,
    text && TEXT_LEFT[text],
  ];
  return html`
    <${Notice} tone=${allowed ? "good" : "note"}>
      <strong>${outcomes.filter(Boolean).join(" ")}</strong>
      ${reasons.map(({ message }) => html`<p>${message}</p>`)}
    <//>
  `;
}
