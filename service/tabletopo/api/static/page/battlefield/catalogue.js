// What there is to choose from.
import { useAnswer } from "../client/answers.js";
import { get } from "../client/api.js";

/** @typedef {{themes: Api["Theme"][], scenarios: Api["Scenario"][], packs: Api["Pack"][]}} Catalogue */

const PACK_VERSION = 2;

/** @param {import("./recipe.js").Recipe} recipe A pack of one's own may suit only the version that came with it. */
export const queryFor = ({ packId, packVersion }) => ({
  packId,
  packVersion: (packId && Number(packVersion)) || PACK_VERSION,
});

/** @param {import("./recipe.js").Recipe} recipe */
export function useCatalogue(recipe) {
  const query = queryFor(recipe);
  return useAnswer(query, async (signal) => {
    const [{ themes }, { scenarios }, { packs }] = await Promise.all([
      get("/v1/themes", { query, signal }),
      get("/v1/scenarios", { query, signal }),
      get("/v1/packs", { query, signal }),
    ]);
    return { themes, scenarios, packs };
  });
}

/** @param {import("./recipe.js").Recipe} recipe Gives the kinds of piece that its theme can stand on a board. */
export function useKinds(recipe) {
  const call = { path: { id: recipe.theme ?? "" }, query: queryFor(recipe) };
  return useAnswer(call, async (signal) => {
    const { kinds } = await get("/v1/themes/{id}/kinds", { ...call, signal });
    return kinds.filter(({ shape }) => shape !== "crossing");
  });
}

/** @type {(catalogue: Catalogue | undefined, id: string | undefined) => Api["Theme"] | undefined} */
export const themeIn = (catalogue, id) => catalogue?.themes.find((theme) => theme.id === id?.toLowerCase());

/** @param {Catalogue} catalogue */
export function themesByGame({ themes, packs }) {
  const gameOf = (/** @type {Api["Theme"]} */ theme) => packs.find(({ id }) => id === theme.pack)?.game || "Any game";
  const games = [...new Set(themes.map(gameOf))].sort();
  return games.map((name) => ({ name, options: themes.filter((theme) => gameOf(theme) === name) }));
}
