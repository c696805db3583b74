// A REST client whose every type comes from schema/openapi.json.
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/rest.js";

export type Schemas = components["schemas"];
export const baseUrl = process.env.TABLETOPO_URL ?? "http://127.0.0.1:8000";
export const api = createClient<paths, "application/json" | "application/problem+json">({ baseUrl });

export function answer<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}
