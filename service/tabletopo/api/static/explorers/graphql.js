const wsClient = graphqlWs.createClient({ url: `${location.origin.replace("http", "ws")}/graphql` });
const fetcher = GraphiQL.createFetcher({ url: "/graphql", wsClient, enableIncrementalDelivery: false });
const defaultQuery = `{
  rolls(table: "jungle", seed: "catachan", count: 3) {
    link
    rolls { dice total entry { name } }
  }
}
`;
ReactDOM.createRoot(document.getElementById("explorer")).render(
  React.createElement(GraphiQL, { fetcher, defaultQuery }),
);
