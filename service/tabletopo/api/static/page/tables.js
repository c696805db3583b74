// Browse a table with its odds, and roll on it.
import { get } from "./api.js";
import * as ui from "./dom.js";
import { html } from "./dom.js";
import { downloads } from "./downloads.js";

const FILES = Object.fromEntries(
  ["Markdown", "CSV", "Foundry", "Roll20"].map((name) => [name, { format: name.toLowerCase() }]),
);

export async function tables(main, asked) {
  const { tables: all } = await get("/v1/tables");
  const [stage, result, faults] = [
    html("div", { class: "stage" }),
    html("div", { class: "side", role: "status" }),
    ui.faultList(),
  ];
  let rolled = null;

  function draw() {
    const table = all.find(({ id }) => id === form.elements.table.value) ?? all[0];
    const roll = rolled?.rolls[0];
    ui.remember({ view: "tables", table: table.id, ...(roll && { seed: rolled.seed, start: roll.index }) });
    ui.fill(result, roll && [ui.rollView(roll), ui.faded(`Roll ${roll.index} of the seed ${rolled.seed}`)]);
    ui.fill(stage, entries(table, roll), downloads(`/v1/tables/${table.id}`, FILES));
  }

  const roll = ui.guarded(result, faults, async (current, start) => {
    const { table, ...seed } = ui.valuesOf(form);
    const answer = await get(`/v1/tables/${table}/rolls`, { ...seed, start });
    if (!current()) return;
    rolled = answer;
    ui.setValues(form, { seed: answer.seed });
    draw();
  });
  const form = ui.form(
    () => roll(rolled?.seed === form.elements.seed.value ? rolled.rolls[0].index + 1 : 0),
    ui.select("Table", "table", ui.named(all), { onchange: () => ((rolled = null), draw()) }),
    ui.fields(ui.input("Seed", "seed", { placeholder: "Any, or none", autocapitalize: "off" }), ui.submit("Roll")),
    faults,
    result,
  );
  ui.fill(main, html("div", { class: "side" }, form), stage);
  ui.setValues(form, { ...asked, table: all.some(({ id }) => id === asked.table) ? asked.table : "jungle" });
  draw();
  if (asked.seed) await roll(asked.start ?? 0);
}

function entries(table, roll) {
  const likeliest = Math.max(...table.entries.map(({ odds }) => odds.probability));
  const line = ({ min, max, name, text, odds }) => {
    const bar = html("div", { class: "bar" });
    bar.style.width = `${(100 * odds.probability) / likeliest}%`;
    return html(
      "tr",
      { class: roll?.entry.min === min && "rolled" },
      html("th", { scope: "row" }, min === max ? String(min) : `${min}–${max}`),
      html("td", {}, name, html("small", {}, text)),
      html("td", { class: "odds" }, bar, `${odds.fraction} · ${Math.round(100 * odds.probability)}%`),
    );
  };
  const heads = [table.dice.toUpperCase(), "Result", "Odds"].map((head) => html("th", {}, head));
  return ui.card(
    html("h1", {}, table.name),
    ui.faded(table.text),
    html("table", {}, html("thead", {}, html("tr", {}, heads)), html("tbody", {}, table.entries.map(line))),
    table.rulings.length > 0 && ui.more("Our rulings", table.rulings.map(ui.faded)),
  );
}
