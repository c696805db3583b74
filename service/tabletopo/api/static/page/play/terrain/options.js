// What the host of a terrain set-up chooses. With a saved `board` in the address, players add to that.
import { useLayoutEffect, useState } from "preact/hooks";
import { useAnswer } from "../../client/answers.js";
import { get } from "../../client/api.js";
import { NumberField, Select } from "../../parts/fields.js";
import { html } from "../../parts/html.js";
import { Answered } from "../../parts/notices.js";
import { address } from "../../shell/address.js";
import { numberIn } from "../typed.js";

const GENERATOR = 2;
const PACK_VERSION = 2;

/** @param {import("../games.js").OptionsProps} props */
export function TerrainOptions({ onChange }) {
  const { board } = address.value;
  const [typed, setTyped] = useState({ theme: "jungle", scenario: "", width: "", depth: "", rolls: "" });
  const lists = useAnswer("lists", async (signal) => {
    const call = { query: { packVersion: PACK_VERSION }, signal };
    const [{ themes }, { scenarios }] = await Promise.all([get("/v1/themes", call), get("/v1/scenarios", { signal })]);
    return { themes, scenarios };
  });

  useLayoutEffect(() => {
    const ground = board
      ? { board }
      : { theme: typed.theme, width: numberIn(typed.width), depth: numberIn(typed.depth) };
    const scenario = typed.scenario || undefined;
    onChange({ ...ground, scenario, rolls: numberIn(typed.rolls), generator: GENERATOR, review: true });
  }, [typed, board]);

  /** @param {keyof typeof typed} name */
  const tied = (name) => ({
    value: typed[name],
    onChange: (/** @type {string} */ text) => setTyped({ ...typed, [name]: text }),
  });

  /** @param {NonNullable<typeof lists.value>} lists */
  function fields({ themes, scenarios }) {
    const theme = themes.find(({ id }) => id === typed.theme);
    const ground = html`
      <${Select} label="Theme" hint=${theme?.text} options=${themes} ...${tied("theme")} />
      <div class="fields">
        <${NumberField} label="Width, in" placeholder=${theme?.width} ...${tied("width")} />
        <${NumberField} label="Depth, in" placeholder=${theme?.depth} ...${tied("depth")} />
      </div>
    `;
    return html`
      ${board ? html`<p>You start from a saved board, and add to it.</p>` : ground}
      <div class="fields">
        <${Select} label="Scenario" options=${[{ id: "", name: "The usual" }, ...scenarios]} ...${tied("scenario")} />
        <${NumberField} label=${board ? "Pieces to add" : "Pieces"} placeholder="The usual" step="1" ...${tied("rolls")} />
      </div>
    `;
  }
  return html`<${Answered} answer=${lists}>${fields}<//>`;
}
