const wsClient = graphqlWs.createClient({ url: `${location.origin.replace("http", "ws")}/graphql` });
const fetcher = GraphiQL.createFetcher({ url: "/graphql", wsClient, enableIncrementalDelivery: false });
const defaultQuery = `# Put the cursor in an operation, and press the play button.

query Roll {
  rolls(table: "jungle", seed: "catachan", count: 3) {
    link
    rolls { dice total entry { name } }
  }
}

mutation Begin {
  createSession(procedure: "warlord-terrain") {
    id
    seats { seat token }
    choices { seat label }
  }
}

# Put the id that Begin gave under Variables, to hear each event of that session as it happens.
subscription Watch($id: String!) {
  sessionEvents(id: $id) { version type seat }
}
`;
const defaultTabs = [{ query: defaultQuery, variables: '{ "id": "" }' }];
ReactDOM.createRoot(document.getElementById("explorer")).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery, defaultTabs }),
);
