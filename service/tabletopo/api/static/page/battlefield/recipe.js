// A recipe is the parameters of a layout, as the address spells them.

/** @typedef {Exclude<keyof Api["LayoutRequestInput"], "pack">} Name */
/** @typedef {Partial<Record<Name, string>>} Recipe */

const GENERATOR = "2";
const FIRST_THEME = "jungle";

/** @param {string} text */
const flag = (text) => text === "true";

/** @type {Record<Name, (text: string) => unknown>} Every parameter, and how its text becomes JSON. */
const PARAMETERS = {
  theme: String,
  seed: String,
  width: Number,
  depth: Number,
  scenario: String,
  drawn: String,
  rolls: Number,
  longFeatures: flag,
  deployment: String,
  deploymentDepth: Number,
  gap: Number,
  symmetry: String,
  stock: String,
  stockOnly: flag,
  arrangement: String,
  balance: flag,
  openness: Number,
  passage: Number,
  snap: flag,
  keep: String,
  keepFrom: String,
  packId: String,
  packVersion: Number,
  generator: (text) => Number(text) || text,
};
const NAMES = /** @type {Name[]} */ (Object.keys(PARAMETERS));

/**
 * Only the parameters of a layout, and none that is blank.
 * @param {Record<string, string | undefined>} values
 * @returns {Recipe}
 */
export const tidied = (values) =>
  Object.fromEntries(NAMES.filter((name) => values[name]).map((name) => [name, values[name]]));

/**
 * An address with a seed but no generator is a link of the first release, whose board must stay.
 * @param {import("../shell/address.js").Address} address
 */
export const recipeIn = (address) =>
  tidied({ theme: FIRST_THEME, generator: address.seed ? "" : GENERATOR, ...address });

/**
 * A recipe for more boards like one that has none of its own.
 * @param {Api["Layout"]} layout
 */
export function recipeLike({ theme, board, scenario, pieces, packId, packVersion }) {
  return tidied({
    theme,
    width: String(board.width),
    depth: String(board.depth),
    scenario: scenario ?? "",
    symmetry: pieces.some(({ twinOf }) => twinOf) ? "rotational" : "none",
    packId: packId ?? "",
    packVersion: String(packVersion ?? ""),
  });
}

/**
 * @param {Recipe} recipe
 * @returns {Api["LayoutRequestInput"]}
 */
export function asParameters(recipe) {
  const entries = NAMES.flatMap((name) => (recipe[name] ? [[name, PARAMETERS[name](recipe[name])]] : []));
  return Object.fromEntries(entries);
}

/** @param {Recipe} recipe */
export const scenariosOf = (recipe) => recipe.scenario?.split(",") ?? [];

/**
 * The recipe after some changes. It keeps all that it had, but for what those changes contradict.
 * @param {Recipe} recipe
 * @param {Recipe} changes
 * @param {Api["Theme"]} [theme] The recipe's own.
 */
export function changed(recipe, changes, theme) {
  const isNew = (/** @type {Name} */ name) => name in changes && changes[name] !== (recipe[name] ?? "");
  const kept = { ...recipe, generator: GENERATOR };
  const drop = (/** @type {Name[]} */ ...names) => names.forEach((name) => (kept[name] = ""));

  if (!recipe.packId) drop("packVersion");
  if (isNew("seed") || isNew("theme")) drop("arrangement", "keep", "keepFrom");
  if (isNew("scenario")) drop("drawn", "deployment", "deploymentDepth");
  if (isNew("deployment") || isNew("deploymentDepth")) drop("scenario", "drawn");
  // Only the server's own links have `balance`. They spell out what follows from the theme and the size.
  const isSpeltOut = "balance" in recipe;
  if (isSpeltOut && (isNew("theme") || isNew("width") || isNew("depth"))) drop("rolls", "deploymentDepth", "balance");
  if (isNew("theme") && theme) drop("rolls", ...usualIn(theme, recipe));
  return tidied({ ...kept, ...changes });
}

/**
 * The names whose values are only what a theme gives anyway, and so were nobody's choice.
 * @param {Api["Theme"]} theme
 * @param {Recipe} recipe
 */
function usualIn(theme, recipe) {
  /** @type {Name[]} */
  const names = [];
  if (Number(recipe.width) === theme.width && Number(recipe.depth) === theme.depth) names.push("width", "depth");
  if (recipe.scenario === theme.scenario) names.push("scenario");
  if (recipe.symmetry === usualSymmetry(theme)) names.push("symmetry");
  return names;
}

/** @param {Api["Theme"]} [theme] */
export const usualSymmetry = (theme) => (theme?.symmetric ? "rotational" : "none");
