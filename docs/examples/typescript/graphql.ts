// Follows a Warlord reveal by subscription. Every type comes from schema/schema.graphql and operations.graphql.
import type { TypedDocumentNode } from "@graphql-typed-document-node/core";
import { print } from "graphql";
import { createClient } from "graphql-ws";
import WebSocket from "ws";
import { ActDocument, BeginDocument, FollowDocument, type FollowSubscription } from "./generated/graphql.js";

const url = `${process.env.TABLETOPO_URL ?? "http://127.0.0.1:8000"}/graphql`;

async function send<R, V>(document: TypedDocumentNode<R, V>, variables: V, token = ""): Promise<R> {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
  const answer = await fetch(url, { method: "POST", headers, body: JSON.stringify({ query: print(document), variables }) });
  const { data, errors } = (await answer.json()) as { data: R; errors?: { message: string }[] };
  if (errors) throw new Error(errors[0]?.message);
  return data;
}

const { id, seats } = (await send(BeginDocument, {})).createSession!;
const socket = createClient({ url: url.replace("http", "ws"), webSocketImpl: WebSocket });
for await (const { data } of socket.iterate<FollowSubscription>({ query: print(FollowDocument), variables: { id } })) {
  const event = data!.sessionEvents;
  if (event.__typename === "Revealed") console.log(`Terrain: ${event.roll.entry.name}`);
  // Each event is the cue for the next seat to lock its deck.
  else await send(ActDocument, { id, requestId: "lock", action: { lock: {} } }, seats[event.version - 1]?.token);
}
