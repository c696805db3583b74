// Plays a jungle set-up over REST. Every type comes from schema/openapi.json.
import { answer, api, type Schemas } from "./api.js";

function told(event: Schemas["SessionEvent"]): string {
  switch (event.type) {
    case "rolled":
      return `rolled ${event.roll.total}: ${event.roll.entry.name}`;
    case "placed":
      return `placed ${event.pieces[0]?.name}`;
    case "trails-laid":
      return `laid trails from ${event.from} to ${event.trails.map((trail) => trail.to).join(", ")}`;
    default:
      return event.type;
  }
}

const { seats, ...begun } = answer(
  await api.POST("/v1/sessions", { body: { procedure: "terrain-setup", options: { theme: "jungle", generator: 2 } } }),
);
const params = { path: { id: begun.id } };
let session: Schemas["Session"] = begun;
while (session.choices[0]) {
  const { seat, action }: Schemas["Choice"] = session.choices[0];
  const headers = { Authorization: `Bearer ${seats[seat - 1]?.token}` };
  const body: Schemas["ActRequest"] = { requestId: crypto.randomUUID(), expectedVersion: session.version, action };
  session = answer(await api.POST("/v1/sessions/{id}/actions", { params, headers, body }));
}
for (const event of answer(await api.GET("/v1/sessions/{id}/events", { params })).events) console.log(told(event));
if (session.state.procedure === "terrain-setup") console.log(`Jungle cover: ${session.state.layout.jungleCover}`);
