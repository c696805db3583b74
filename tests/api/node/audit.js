// Prints the results of graphql-http's audit of the server at the first argument.
import { auditServer } from "graphql-http";

const results = await auditServer({ url: process.argv[2] });
console.log(JSON.stringify(results.map(({ name, status }) => ({ name, status }))));
