// Gets a layout and its files with a client that is told nothing of media types.
import { writeFile } from "node:fs/promises";
import createClient from "openapi-fetch";
import { answer, baseUrl, type Schemas } from "./api.js";
import type { paths } from "./generated/rest.js";

const client = createClient<paths>({ baseUrl });
const query = { theme: "underway", seed: "x1" };

const layout: Schemas["Layout"] = answer(await client.GET("/v1/layouts/layout.json", { params: { query } }));
console.log(`Pieces: ${layout.pieces.map((piece) => piece.name).join(", ")}`);

const svg: string = answer(await client.GET("/v1/layouts/map.svg", { params: { query }, parseAs: "text" }));
await writeFile("map.svg", svg);

const withoutTheFirst = { ...layout, pieces: layout.pieces.slice(1) };
const sheet = await client.POST("/v1/layouts/sheet.pdf", { body: { layout: withoutTheFirst }, parseAs: "arrayBuffer" });
await writeFile("sheet.pdf", Buffer.from(answer(sheet)));
