// Calls the server at the first argument as Apollo Client and graphql-sse do, and prints what each sent and got.
import { createHash } from "node:crypto";
import { ApolloClient, HttpLink, InMemoryCache, gql } from "@apollo/client";
import { BatchHttpLink } from "@apollo/client/link/batch-http";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import { createClient } from "graphql-sse";

const [uri, finishedSession] = process.argv.slice(2);
const ROLL = gql`
  query ApolloRoll($seed: String) {
    rolls(table: "jungle", seed: $seed) { rolls { dice } }
  }
`;

function recording(requests) {
  return async (url, options) => {
    const response = await fetch(url, options);
    requests.push([options.method, response.headers.get("cache-control")]);
    return response;
  };
}

async function roll(client, seed) {
  const { data } = await client.query({ query: ROLL, variables: { seed }, fetchPolicy: "no-cache" });
  return data.rolls.rolls[0].dice;
}

async function persisted() {
  const requests = [];
  const sha256 = (query) => createHash("sha256").update(query).digest("hex");
  const hashing = new PersistedQueryLink({ sha256, useGETForHashedQueries: true });
  const link = hashing.concat(new HttpLink({ uri, fetch: recording(requests) }));
  const client = new ApolloClient({ link, cache: new InMemoryCache() });
  return { dice: [await roll(client, "a"), await roll(client, "b")], requests };
}

async function batched() {
  const requests = [];
  const link = new BatchHttpLink({ uri, fetch: recording(requests) });
  const client = new ApolloClient({ link, cache: new InMemoryCache() });
  return { dice: await Promise.all([roll(client, "a"), roll(client, "b")]), requests };
}

async function streamed() {
  const query = `subscription { sessionEvents(id: "${finishedSession}") { type } }`;
  const types = [];
  for await (const result of createClient({ url: uri }).iterate({ query })) {
    types.push(result.data.sessionEvents.type);
  }
  return types;
}

console.log(JSON.stringify({ persisted: await persisted(), batched: await batched(), streamed: await streamed() }));
