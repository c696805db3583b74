// From the address to a layout and its picture. The two arrive together, so one never lies over another's.
import { useAnswer } from "../client/answers.js";
import { get, getFile, post, postFile } from "../client/api.js";
import { address } from "../shell/address.js";
import { asParameters, recipeIn, tidied } from "./recipe.js";
import { inTheFormsWords } from "./rewording.js";
import { amendStep, attached, isUnsaved } from "./steps.js";

/** @typedef {{layout: Api["Layout"], picture: Blob}} Painted */

const BOARDS_REMEMBERED = 20;
const PLAIN = /** @type {const} */ ({ style: "plain" });

/** @type {Map<string, Painted>} So that Undo and Back need no server. */
const recent = new Map();

/** What tells the present board from any other. */
function presentKey() {
  const source = address.value.board ?? recipeIn(address.value);
  return JSON.stringify([source, isUnsaved() && attached().step]);
}

/** @param {Painted} painted The board that the address now stands for. */
export function remember(painted) {
  recent.set(presentKey(), painted);
  if (recent.size > BOARDS_REMEMBERED) recent.delete([...recent.keys()][0]);
}

export function useBoard() {
  const key = presentKey();
  const answer = useAnswer([key, attached().step], async (signal) => {
    const painted = recent.get(key) ?? (await load(signal).catch(inTheFormsWords));
    signal.throwIfAborted();
    pinSeed(painted.layout);
    remember(painted);
    return painted;
  });
  // At once, so that the panels neither flicker nor lose the keyboard's focus.
  const known = recent.get(key);
  return known ? { ...answer, value: known, stale: false, pending: false } : answer;
}

/** @param {Api["Layout"]} layout Makes an address that asked for any board a link to this one. */
function pinSeed({ seed }) {
  const { board, unsaved } = address.value;
  const recipe = recipeIn(address.value);
  if (!board && !recipe.seed && seed) amendStep({ ...tidied({ ...recipe, seed }), unsaved }, {});
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Painted>}
 */
async function load(signal) {
  const { edited, keep } = attached();
  if (edited) return paint(edited, signal);
  if (address.value.board) return loadSaved(address.value.board, signal);
  const recipe = recipeIn(address.value);
  if (keep) return paint(await post("/v1/layouts", { body: { ...asParameters(recipe), keep }, signal }), signal);
  const layout = await get("/v1/layouts", { query: asQuery(recipe), signal });
  const query = { ...asQuery(recipe), seed: layout.seed ?? undefined, ...PLAIN };
  return { layout, picture: await getFile("/v1/layouts/map.svg", { query, signal }) };
}

/** @param {import("./recipe.js").Recipe} recipe It goes as it was typed, for the server to judge. */
const asQuery = (recipe) => /** @type {{theme: string}} */ (recipe);

/** @type {(id: string, signal: AbortSignal) => Promise<Painted>} */
async function loadSaved(id, signal) {
  const layout = await get("/v1/boards/{id}", { path: { id }, signal });
  return { layout, picture: await getFile("/v1/boards/{id}/map.svg", { path: { id }, query: PLAIN, signal }) };
}

/** @type {(layout: Api["Layout"], signal: AbortSignal) => Promise<Painted>} */
export async function paint(layout, signal) {
  return { layout, picture: await postFile("/v1/layouts/map.svg", { body: { layout, ...PLAIN }, signal }) };
}
