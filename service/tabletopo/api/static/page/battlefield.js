// Pick a theme, a board and a seed; see the map and its fairness.
import { get } from "./api.js";
import * as ui from "./dom.js";
import { html } from "./dom.js";
import { downloads } from "./downloads.js";

const MEASURES = {
  cover: "Cover",
  slow: "Slow ground",
  impassable: "Impassable",
  hillArea: "High ground",
  cleared: "Cleared",
};
const DEPLOYMENTS = [
  ["longEdges", "Long edges"],
  ["shortEdges", "Short edges"],
  ["none", "None"],
];
const INCHES = { type: "number", step: "any", inputmode: "decimal" };

export async function battlefield(main, asked) {
  const { themes } = await get("/v1/themes");
  const [stage, report, faults] = [html("div", { class: "stage" }), html("div", { class: "side" }), ui.faultList()];
  const show = ui.guarded(stage, faults, async (current, values) => {
    const layout = await get("/v1/layouts", values);
    const name = themes.find(({ id }) => id === layout.theme).name;
    const alt = `A map of ${name} with ${layout.pieces.map((piece) => piece.name).join(", ")}`;
    const map = html("img", { class: "map", src: `${layout.link}&format=svg`, alt });
    await map.decode();
    if (!current()) return;
    const pinned = Object.fromEntries(new URL(layout.link, location).searchParams);
    ui.setValues(form, pinned);
    ui.remember(pinned);
    ui.fill(stage, map);
    ui.fill(report, fairness(layout), downloads(layout.link));
  });
  const draw = (changes = {}) => (ui.setValues(form, changes), show(ui.valuesOf(form)));
  const resized = { rolls: "", deploymentDepth: "" };
  const form = ui.form(
    draw,
    html("h1", {}, "A whole battlefield"),
    ui.select("Theme", "theme", ui.named(themes)),
    ui.fields(ui.input("Width, in", "width", INCHES), ui.input("Depth, in", "depth", INCHES)),
    ui.input("Seed", "seed", { autocapitalize: "off", spellcheck: "false", maxlength: 200 }),
    ui.check("Search for the fairest", "balance"),
    ui.more(
      "More options",
      ui.fields(
        ui.input("Rolls", "rolls", { type: "number" }),
        ui.input("Gap, in", "gap", INCHES),
        ui.select("Zones", "deployment", DEPLOYMENTS),
        ui.input("Zone depth, in", "deploymentDepth", INCHES),
      ),
      ui.input("Stock", "stock", { placeholder: "low-hill:2,chasm:0" }),
      ui.input("Arrangement", "arrangement", { placeholder: "A second seed" }),
      ui.check("Only pieces in stock", "stockOnly"),
      ui.check("Long rivers, chasms and walls", "longFeatures"),
      ui.check("The same when turned half round", "symmetry", "rotational"),
    ),
    ui.fields(
      ui.button("Reroll", () => draw({ seed: "" }), { class: "primary" }),
      html("button", {}, "Show this seed"),
    ),
    faults,
  );
  form.addEventListener("change", ({ target: { name } }) => {
    if (name === "theme") draw({ ...resized, width: "", depth: "", stock: "", stockOnly: false });
    else if (name !== "seed") draw(name === "width" || name === "depth" ? resized : {});
  });
  ui.fill(main, stage, html("div", { class: "side" }, form), report);
  const values = { theme: "jungle", ...asked };
  ui.setValues(form, values);
  await show(values);
}

function fairness({ fairness: { sides, connected, imbalance }, deviations }) {
  const line = (label, cells) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, label),
      cells.map((cell) => html("td", { class: "number" }, cell)),
    );
  const areas = Object.entries(MEASURES).filter(([key]) => sides.some((side) => side[key]));
  const heads = sides.map(({ side }) => html("th", { class: "number" }, side));
  return ui.card(
    html("h2", {}, `Fairness: imbalance ${imbalance.toFixed(2)}`),
    ui.faded(`0 is even and 1 is one-sided. The zones ${connected ? "connect" : "do not connect"}.`),
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, html("th", {}, "Square inches"), heads)),
      html(
        "tbody",
        {},
        areas.map(([key, label]) =>
          line(
            label,
            sides.map((side) => Math.round(side[key])),
          ),
        ),
        line(
          "Zone in view",
          sides.map((side) => `${Math.round(100 * side.exposure)}%`),
        ),
      ),
    ),
    deviations.map(({ message }) => html("p", { class: "note" }, message)),
  );
}
