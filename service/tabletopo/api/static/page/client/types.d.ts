// Types for `tsc`, from those that `npm run types` generates from schema/openapi.json.
import type { ComponentChildren } from "preact";
import type { components, paths } from "#openapi";

export type Method = "get" | "post";

/** The routes that take a method. */
export type Route<M extends Method> = {
  [R in keyof paths]: paths[R] extends Record<M, object> ? R : never;
}[keyof paths];

type Operation<M extends Method, R extends keyof paths> = paths[R][M];
type Json<Message> = Message extends { content: { "application/json": infer Value } } ? Value : never;
type Body<O> = O extends { requestBody?: infer Message } ? Json<NonNullable<Message>> : never;
type Given<O> = O extends { parameters: infer P } ? Pick<P, keyof P & ("path" | "query")> : never;

export interface Sending {
  /** Drops the request. */
  signal?: AbortSignal;
  /** A seat's token. */
  token?: string;
  /** The seconds after which a request with no answer has hung. */
  patience?: number;
  /** It is meant to take long, as a poll is, so nobody is told that it does. */
  quiet?: boolean;
}

/** A `body` is sent as JSON, and an `upload` as it is. */
export type Call<M extends Method, R extends keyof paths> = Sending &
  Given<Operation<M, R>> & { body?: Body<Operation<M, R>>; upload?: Blob | string };

export type Result<M extends Method, R extends keyof paths> =
  Operation<M, R> extends { responses: infer Answers } ? Json<Answers[keyof Answers & (200 | 201)]> : never;

declare global {
  /** The API's shapes, as in `Api["Layout"]`. */
  type Api = components["schemas"];
  /** Inches from the board's north-west corner: east, then south. */
  type Point = Api["Point"];
  type Children = ComponentChildren;
}
