// Asks Apollo Client for two boards, and prints the pieces that its cache then holds of the first.
import { ApolloClient, HttpLink, InMemoryCache, gql } from "@apollo/client";

const [uri, setting, session, token] = process.argv.slice(2);
const BOARD = gql`
  query Board($theme: String!) {
    layout(theme: $theme, seed: "catachan") { pieces { id kind } }
  }
`;
const SESSION = gql`
  query Session($id: String!) { session(id: $id) { id version } }
`;
const LOCK = gql`
  mutation Lock($id: String!) { act(id: $id, requestId: "a", action: { lock: {} }) { id version } }
`;

function clientWith(cache) {
  return new ApolloClient({ cache, link: new HttpLink({ uri, headers: { Authorization: `Bearer ${token}` } }) });
}

async function kindsOfTheFirstBoard(client) {
  for (const theme of ["jungle", "underway"]) await client.query({ query: BOARD, variables: { theme } });
  return client.readQuery({ query: BOARD, variables: { theme: "jungle" } }).layout.pieces.map(({ kind }) => kind);
}

async function versionAfterAMove(client) {
  const variables = { id: session };
  await client.query({ query: SESSION, variables });
  await client.mutate({ mutation: LOCK, variables });
  return client.readQuery({ query: SESSION, variables }).session.version;
}

const ours = clientWith(new Function("InMemoryCache", `${setting}; return cache;`)(InMemoryCache));
const usual = await kindsOfTheFirstBoard(clientWith(new InMemoryCache()));
console.log(JSON.stringify({ usual, ours: await kindsOfTheFirstBoard(ours), version: await versionAfterAMove(ours) }));
