// The public REST API. `tsc` checks each route, parameter, body and answer against its OpenAPI document.
import { exchange } from "./exchange.js";
import { Failure } from "./failure.js";

/** @import { Call, Result, Route, Sending } from "./types.js" */
/** @typedef {Sending & {path?: object, query?: object, body?: unknown, upload?: Blob | string}} AnyCall */

/**
 * @template {Route<"get">} R
 * @param {R} route As the document spells it, such as `/v1/boards/{id}`.
 * @param {Call<"get", R>} [call]
 * @returns {Promise<Result<"get", R>>}
 */
export const get = (route, call) => json("GET", route, call);

/**
 * @template {Route<"post">} R
 * @param {R} route
 * @param {Call<"post", R>} call
 * @returns {Promise<Result<"post", R>>}
 */
export const post = (route, call) => json("POST", route, call);

/**
 * @template {Route<"get">} R
 * @param {R} route
 * @param {Call<"get", R>} [call]
 */
export const getFile = (route, call) => file("GET", route, call);

/**
 * @template {Route<"post">} R
 * @param {R} route
 * @param {Call<"post", R>} call
 */
export const postFile = (route, call) => file("POST", route, call);

/**
 * @param {string} method
 * @param {string} route
 * @param {AnyCall} [call]
 */
async function json(method, route, call) {
  const { content } = await send(method, route, call);
  const text = await content.text();
  try {
    return JSON.parse(text);
  } catch {
    throw new Failure("bad-answer");
  }
}

/**
 * The answer, under the name that the server gives it, with its `warnings`.
 * @param {string} method
 * @param {string} route
 * @param {AnyCall} [call]
 */
export async function file(method, route, call) {
  const { headers, content } = await send(method, route, call);
  const name = headers.get("Content-Disposition")?.match(/filename="([^"]+)"/)?.[1] ?? "tabletopo";
  // A browser joins the headers of one name with commas, and each warning ends with a full stop.
  const warnings = headers.get("Tabletopo-Warning")?.split(/(?<=\.), /) ?? [];
  return Object.assign(new File([content], name, { type: content.type }), { warnings });
}

/**
 * @param {string} method
 * @param {string} route
 * @param {AnyCall} [call]
 */
function send(method, route, { path = {}, query = {}, body, upload, ...sending } = {}) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (sending.token) headers.set("Authorization", `Bearer ${sending.token}`);
  return exchange(urlOf(route, path, query), { method, headers, body: upload ?? JSON.stringify(body) }, sending);
}

/**
 * @param {string} route
 * @param {object} path
 * @param {object} query
 */
function urlOf(route, path, query) {
  let url = route;
  for (const [name, value] of Object.entries(path)) url = url.replace(`{${name}}`, encodeURIComponent(value));
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return given.length > 0 ? `${url}?${new URLSearchParams(given)}` : url;
}

/** Whether other devices could reach this page at its present address. */
export const isReachable = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** What gives a printed sheet its QR code. Where it is undefined, the operator's public address serves. */
export const baseUrl = isReachable ? location.origin : undefined;
