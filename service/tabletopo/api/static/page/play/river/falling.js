// Saying who falls in, where, and which models stand in the way. Then rolling for them, or ending the turn.
import { useId } from "preact/hooks";
import { distance } from "../../map/geometry.js";
import { Button } from "../../parts/buttons.js";
import { Checkbox, NumberField, Segments, Select, TextField } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { listed, playerOptions } from "../session/names.js";
import { RollForm } from "../session/rolling.js";
import { focusHeadline, showScene } from "../session/stage.js";
import { numberIn } from "../typed.js";
import { beside, spotAt } from "./banks.js";
import { Token } from "./tokens.js";

/** @typedef {{name: string, owner: string, along: string, bank: Api["Bank"], base: string, isInjured: boolean}} Fall As typed. */

/**
 * @typedef {object} Draft
 * @property {"falls" | "models"} marking What a tap marks.
 * @property {Fall[]} falls A tap moves the last.
 * @property {Api["Enemy"][] | null} models Null while they stand where they were last said to.
 * @property {string} modelOwner Blank is everyone's enemy.
 */

/** @typedef {import("./fighters.js").Props & {seat: number, step: string, draft: Draft, change: (changes: Partial<Draft>) => void}} Props */

/** @type {Draft} */
export const NO_FALLS = { marking: "falls", falls: [], models: null, modelOwner: "" };

const USUAL_BASE = 1;
const NEXT_FALL_INCHES = 2;
const MARKINGS = [
  { id: "falls", name: "Who falls in" },
  { id: "models", name: "Models in the way" },
];
const BANKS = [
  { id: "left", name: "Left" },
  { id: "right", name: "Right" },
];

/** @type {(props: Props, at: Point, reach: number) => void} */
export function mark({ state, seat, draft, change }, at, reach) {
  if (draft.marking === "models") {
    const models = draft.models ?? state.enemies;
    const others = models.filter((model) => distance(model.at, at) > reach / 2);
    const added = { at, base: USUAL_BASE, seat: numberIn(draft.modelOwner) ?? null };
    change({ models: others.length < models.length ? others : [...models, added] });
    return;
  }
  const { along, bank } = spotAt(state.river, at);
  const last = draft.falls.at(-1) ?? { name: "", owner: String(seat), base: "", isInjured: false };
  change({ falls: [...draft.falls.slice(0, -1), { ...last, along: String(along), bank }] });
}

/** @param {Pick<Props, "state" | "draft">} props A fighter who is given no name gets the next free number. */
function plansOf({ state, draft }) {
  const taken = [...state.fighters, ...draft.falls].map(({ name }) => name.trim().toLowerCase());
  const numbered = Array.from({ length: taken.length }, (_, index) => `Fighter ${index + 1}`);
  const free = numbered.filter((name) => !taken.includes(name.toLowerCase()));
  return draft.falls.map(({ name, owner, along, bank, base, isInjured }) => ({
    name: name.trim() || (free.shift() ?? ""),
    owner: Number(owner),
    along: Number(along),
    bank,
    base: numberIn(base) ?? USUAL_BASE,
    seriouslyInjured: isInjured,
  }));
}

/** @param {Props} props */
export function FallTokens(props) {
  return plansOf(props).map(
    (plan) =>
      html`<${Token} at=${beside(props.state.river, plan, plan.base)} seat=${plan.owner} name=${plan.name} look="falling" />`,
  );
}

/** @param {Props} props */
export function FallControls(props) {
  const { session, draft, change } = props;
  const owners = [{ id: "", name: "An enemy of all" }, ...playerOptions(session)];
  const models = html`
    <${Select}
      label="The next model belongs to" options=${owners} value=${draft.modelOwner}
      hint="Nobody lands within 1 in of an enemy. Models count from the next roll on."
      onChange=${(/** @type {string} */ modelOwner) => change({ modelOwner })}
    />
  `;
  const falls = draft.falls.map((_, index) => html`<${FallFields} ...${props} index=${index} />`);
  function another() {
    const last = draft.falls[draft.falls.length - 1];
    const along = Number(last.along);
    const next = along >= NEXT_FALL_INCHES ? along - NEXT_FALL_INCHES : along + NEXT_FALL_INCHES;
    change({ falls: [...draft.falls, { ...last, name: "", along: next.toFixed(1), isInjured: false }] });
  }
  return html`
    <${Segments}
      label="A tap marks" options=${MARKINGS} value=${draft.marking}
      onChange=${(/** @type {Draft["marking"]} */ marking) => change({ marking })}
    />
    ${draft.marking === "models" ? models : falls}
    ${draft.marking === "falls" && falls.length > 0 && html`<${Button} onPress=${another}>Another falls too<//>`}
  `;
}

/** @param {Props & {index: number}} props */
function FallFields({ session, state, draft: { falls }, change, index }) {
  const ashoreId = useId();
  const fall = falls[index];
  /** @param {Partial<Fall>} changes */
  const set = (changes) => change({ falls: falls.with(index, { ...fall, ...changes }) });
  /** @param {keyof Fall} name */
  const tied = (name) => ({ value: fall[name], onChange: (/** @type {unknown} */ value) => set({ [name]: value }) });
  const ashore = state.fighters.filter(({ status }) => status === "ashore");
  /** @param {string} name One who has been in before keeps its owner and its base. */
  function rename(name) {
    const known = ashore.find((fighter) => fighter.name.toLowerCase() === name.trim().toLowerCase());
    set(known ? { name, owner: String(known.owner), base: String(known.base) } : { name });
  }
  return html`
    <fieldset class="play-group">
      <legend>Fall ${index + 1}</legend>
      <div class="fields">
        <${TextField} label="Fighter" placeholder="Name" maxlength="64" list=${ashoreId} value=${fall.name} onChange=${rename} />
        <${Select} label="Owner" options=${playerOptions(session)} ...${tied("owner")} />
        <${NumberField} label="Inches along" ...${tied("along")} />
        <${Select} label="Bank" options=${BANKS} ...${tied("bank")} />
        <${NumberField} label="Base, in" placeholder=${USUAL_BASE} ...${tied("base")} />
        <${Checkbox} label="Seriously injured" ...${tied("isInjured")} />
      </div>
      <datalist id=${ashoreId}>${ashore.map(({ name }) => html`<option value=${name} />`)}</datalist>
    </fieldset>
  `;
}

/** @param {Props} props */
export function FallBar(props) {
  const { connection, state, seat, draft, change } = props;
  const fighters = plansOf(props);
  const enemies = draft.models;
  const stuck = state.fighters.filter(({ status }) => status === "stuck").map(({ name }) => name);

  /** @param {number[] | undefined} dice */
  async function roll(dice) {
    /** @type {Api["ActionInput"]} */
    const action =
      fighters.length > 0 ? { type: "fall", fighters, enemies, dice } : { type: "end-turn", enemies, dice };
    if (!(await connection.act(seat, action))) return;
    change(NO_FALLS);
    focusHeadline();
    showScene();
  }

  function hint() {
    if (draft.marking === "models") return "Tap where a model stands near the bank. Tap it again to remove it.";
    const names = fighters.map(({ name }) => name);
    if (names.length > 0) return `${listed(names)} will fall in. Tap the bank again to move ${names.at(-1)}.`;
    const reminder = stuck.length > 0 ? ` Ending the turn rolls for ${listed(stuck)}.` : "";
    return `Tap the bank where a fighter falls in.${reminder}`;
  }
  const drop = html`<${Button} onPress=${() => change({ falls: draft.falls.slice(0, -1) })}>Take one back<//>`;
  return html`
    <p role="status">${hint()}</p>
    <${RollForm}
      key=${props.step} byHand=${state.handDice && fighters.length + stuck.length > 0} onRoll=${roll}
      beside=${fighters.length > 0 && drop}
    >
      ${fighters.length > 0 ? "Roll for the fall" : `End turn ${state.turn}`}
    <//>
  `;
}
