// The recipe as the form has it: the address's, with whatever has been typed over it and not yet asked for.
import { useState } from "preact/hooks";
import { toast } from "../parts/toasts.js";
import { changed } from "./recipe.js";
import { attached, takeStep } from "./steps.js";

/** @import { Name, Recipe } from "./recipe.js" */
/** @typedef {ReturnType<typeof useRecipeForm>} RecipeForm */

/**
 * @param {Recipe} recipe
 * @param {Api["Theme"] | undefined} theme
 * @param {Api["Layout"] | undefined} layout The one on show.
 */
export function useRecipeForm(recipe, theme, layout) {
  const [typed, setTyped] = useState(/** @type {Recipe} */ ({}));
  const values = { ...recipe, ...typed };

  /** @param {Recipe} changes */
  const type = (changes) => setTyped((earlier) => ({ ...earlier, ...changes }));

  /** @param {Recipe} [changes] Asks for a board with these and all that was typed, round any locked pieces. */
  function apply(changes = {}) {
    const next = changed(recipe, { ...typed, ...changes }, theme);
    const { locked = [], edited } = attached();
    const keep = layout?.theme === next.theme ? layout?.pieces.filter(({ id }) => locked.includes(id)) : [];
    if (keep?.length) takeStep({ ...next, keep: "", keepFrom: "" }, { keep, locked });
    else takeStep(next);
    if (edited) toast("Undo brings back the board that you edited.");
    setTyped({});
  }

  return {
    values,
    type,
    apply,
    hasChanges: Object.entries(typed).some(([name, text]) => text !== (recipe[/** @type {Name} */ (name)] ?? "")),
    discard: () => setTyped({}),
    /** @param {Name} name The props of a field that waits to be applied. */
    field: (name) => ({ value: values[name] ?? "", onChange: (/** @type {string} */ text) => type({ [name]: text }) }),
  };
}
