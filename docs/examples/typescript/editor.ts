// Saves a board, drags a piece, and writes board.svg with a model's reach shaded.
// It changes the board over REST, which gives a whole layout to save, and reads it with Apollo Client.
import { writeFile } from "node:fs/promises";
import { ApolloClient, HttpLink, InMemoryCache } from "@apollo/client";
import { answer, api, baseUrl, type Schemas } from "./api.js";
import { SceneDocument, type SceneQuery } from "./generated/graphql.js";

type Point = [number, number];
const TRAIL_LAYER = 30;

// Every board has a piece p1, so only a session may be known by its id.
const cache = new InMemoryCache({
  dataIdFromObject: () => undefined,
  typePolicies: { Session: { keyFields: ["id"] } },
});
const apollo = new ApolloClient({ cache, link: new HttpLink({ uri: `${baseUrl}/graphql` }) });

async function save(body: Schemas["SaveBoardRequest"]) {
  return answer(await api.POST("/v1/boards", { body }));
}

/** Where the piece may not be dropped, it snaps to the nearest place that would do. */
async function drag(board: string, piece: string, by: number[]) {
  const move = (by: number[]) => api.POST("/v1/layouts/edit", { body: { board, edits: [{ type: "move", piece, by }] } });
  const dropped = await move(by);
  const fault = dropped.error?.faults.find(({ nearest }) => nearest);
  if (!fault?.nearest?.by) return answer(dropped);
  console.log(`${fault.message} It snaps to a move of ${fault.nearest.by.join(", ")}.`);
  return answer(await move(fault.nearest.by));
}

async function scene(board: string, from: Point) {
  const { data } = await apollo.query({ query: SceneDocument, variables: { board, from } });
  return data!;
}

function draw({ board, features, reach }: SceneQuery) {
  const line = (points: Point[] | null) => `M${points?.join(" ")}`;
  const shape = ({ feature, outline }: { feature: string | null; outline: Point[] | null }) =>
    `<path d="${line(outline)}Z" fill="${features?.find(({ id }) => id === feature)?.look.fill}"/>`;
  const { pieces, trails, board: size } = board!;
  const marks = [
    ...pieces.map((piece) => ({ layer: piece.layer!, svg: [piece, ...piece.crossings, ...piece.parts].map(shape).join("") })),
    ...trails.map(({ path, width }) => ({
      layer: TRAIL_LAYER,
      svg: `<path d="${line(path)}" fill="none" stroke="tan" stroke-width="${width}"/>`,
    })),
  ].sort((one, other) => one.layer - other.layer);
  const rings = reach!.area.flatMap(({ outline, holes }) => [outline, ...holes]);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size.width} ${size.depth}">
<rect width="100%" height="100%" fill="darkolivegreen"/>
${marks.map(({ svg }) => svg).join("\n")}
<path id="reach" d="${rings.map((ring) => `${line(ring)}Z`).join("")}" fill="gold" fill-opacity="0.5" fill-rule="evenodd"/>
</svg>`;
}

const first = await save({ parameters: { theme: "jungle", seed: "catachan", generator: 2 } });
const { layout, changed } = await drag(first.id, "p3", [-40, 0]);
const second = await save({ layout });
console.log(`Changed: ${changed.join(", ")}`);

const model = layout.trails[0]!.path[0] as Point;
await scene(first.id, model);
await writeFile("board.svg", draw(await scene(second.id, model)));
// This comes from the cache, and is still the board as it was before the drag.
await writeFile("before.svg", draw(await scene(first.id, model)));
console.log(`Before: ${baseUrl}${first.pageLink}\nAfter: ${baseUrl}${second.pageLink}`);
