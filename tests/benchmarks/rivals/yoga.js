import { createServer } from "node:http";
import { createSchema, createYoga } from "graphql-yoga";
import { rolls } from "./roll.js";

const typeDefs = `
  type Query { rolls(table: String!, seed: String): Rolls }
  type Rolls { table: String!, seed: String!, link: String, rolls: [Roll!]! }
  type Roll { index: Int!, dice: [Int!]!, total: Int!, entry: Entry! }
  type Entry { name: String!, text: String! }`;
const schema = createSchema({ typeDefs, resolvers: { Query: { rolls: (_, { seed }) => rolls(seed) } } });
createServer(createYoga({ schema })).listen(Number(process.argv[2]), "127.0.0.1");
