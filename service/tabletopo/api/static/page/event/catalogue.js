// The themes and scenarios that an event can name.
import { useAnswer } from "../client/answers.js";
import { get } from "../client/api.js";

/** @typedef {import("../parts/fields.js").Option} Option */
/** @typedef {{themes: Option[], charts: Option[], scenarios: Option[]}} Catalogue */

const LATEST_PACKS = 2;
/** Tables that a round can roll on in place of having a board. */
const CHARTS = [{ id: "warlord-terrain", name: "Warlord terrain (a roll, with no board)" }];

/** @param {import("./settings.js").Settings} event */
export const packsOf = ({ packVersion, packId }) => ({
  packVersion: packVersion ?? LATEST_PACKS,
  packId: packId ?? undefined,
});

/** @param {import("./settings.js").Settings} event */
export function useCatalogue(event) {
  const query = packsOf(event);
  return useAnswer(query, async (signal) => {
    const [{ themes }, { scenarios }] = await Promise.all([
      get("/v1/themes", { query, signal }),
      get("/v1/scenarios", { query, signal }),
    ]);
    return { themes, charts: CHARTS, scenarios };
  });
}

/**
 * @param {Option[] | undefined} options
 * @param {string} id
 */
export const nameIn = (options, id) => options?.find((option) => option.id === id)?.name ?? id;

/**
 * A list to choose from, which begins with a blank choice, and has the chosen one even if the catalogue lacks it.
 * @param {string} blankName
 * @param {Option[] | undefined} options
 * @param {string | null | undefined} chosen
 */
export function choices(blankName, options = [], chosen) {
  const isMissing = chosen && !options.some(({ id }) => id === chosen);
  return [{ id: "", name: blankName }, ...(isMissing ? [{ id: chosen, name: chosen }] : []), ...options];
}
