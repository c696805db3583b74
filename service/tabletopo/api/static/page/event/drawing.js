// Fetches a table's board, whether a link, a request or the reveal itself holds it.
import { get, post, postFile } from "../client/api.js";

/** @import { OpenedRound } from "./boards.js" */

/**
 * @param {Api["TableDraw"]} table
 * @param {OpenedRound} round
 * @param {AbortSignal} signal
 */
export async function drawBoard(table, round, signal) {
  const layout = await (round.reveal.layoutText ? handMadeLayout(round, signal) : generatedLayout(table, signal));
  const pack = layout.packId ? undefined : round.announcement.pack;
  const picture = await postFile("/v1/layouts/map.svg", { body: { layout, pack, style: "plain" }, signal });
  return { table, layout, picture };
}

/**
 * @param {Api["TableDraw"]} table
 * @param {AbortSignal} signal
 */
function generatedLayout({ link, replay }, signal) {
  if (replay) return post("/v1/layouts", { body: replay, signal });
  return get("/v1/layouts", { query: { theme: "", ...addressOfBoard(link ?? "") }, signal });
}

/**
 * The board that was committed to, with the round's scenario.
 * @param {OpenedRound} round
 * @param {AbortSignal} signal
 * @returns {Promise<Api["Layout"]>}
 */
async function handMadeLayout({ announcement, reveal }, signal) {
  const own = { zones: [], objectives: [], trails: [], ...JSON.parse(reveal.layoutText ?? "") };
  const scenario = announcement.rounds[reveal.round - 1].scenario ?? own.scenario;
  if (scenario === own.scenario && own.zones.length > 0) return own;
  // Saving a layout that has no zones or objectives gives it its scenario's. Saving it twice is saving it once.
  const layout = { ...own, scenario, zones: undefined, objectives: undefined, fairness: undefined, play: undefined };
  const pack = own.packId ? undefined : announcement.pack;
  const { id } = await post("/v1/boards", { body: { layout, pack }, signal });
  return get("/v1/boards/{id}", { path: { id }, signal });
}

/** @param {string} link A layout's or a saved board's, in the API. */
export function addressOfBoard(link) {
  const { pathname, searchParams } = new URL(link, location.origin);
  const saved = pathname.match(/^\/v1\/boards\/(\w+)/);
  return saved ? { board: saved[1] } : Object.fromEntries(searchParams);
}
