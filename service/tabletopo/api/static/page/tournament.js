// The organiser's form. The secret goes only into request bodies and the event file.
import { baseUrl, get, post, send } from "./api.js";
import * as ui from "./dom.js";
import { html } from "./dom.js";

const MODES = [
  ["same-map", "One map a round, on every table"],
  ["own-box", "Each table keeps its pieces"],
  ["all-different", "All different"],
];
const SPELLINGS = [
  ["numbers", "Drawn numbers"],
  ["hex", "Hex, as from drand"],
  ["digits", "Digits"],
];

export async function tournament(main) {
  const themes = [...ui.named((await get("/v1/themes")).themes), ["warlord-terrain", "Warlord terrain"]];
  const [rounds, stage, faults] = [ui.fields(), html("div", { class: "stage" }), ui.faultList()];
  // An event file may hold more than the form shows, such as a round's board size.
  let opened = { rounds: [] };

  function setRounds(chosen) {
    ui.fill(
      rounds,
      chosen.map((_, n) => ui.select(`Round ${n + 1}`, "round", themes)),
    );
    rounds.querySelectorAll("select").forEach((each, n) => (each.value = chosen[n]));
  }
  const chosen = () => new FormData(form).getAll("round");

  function event() {
    const { name, tables, mode, secret, stock, stockOnly, source, time, spelling, beacon } = ui.valuesOf(form);
    const each = (theme, n) => (opened.rounds[n]?.theme === theme ? opened.rounds[n] : { theme });
    const shared = {
      stock: stock ?? (typeof opened.stock === "object" ? opened.stock : []),
      stockOnly: Boolean(stockOnly),
    };
    const beaconSource = source || time ? { source, time, spelling } : null;
    return {
      ...opened,
      name,
      secret,
      tables: Number(tables),
      mode,
      rounds: chosen().map(each),
      ...shared,
      beaconSource,
      beacon,
    };
  }

  const plan = ui.guarded(stage, faults, async (current) => {
    const answer = await send("/v1/tournaments/plan", event());
    if (!current()) return;
    if (answer.secret) ui.setValues(form, { secret: answer.secret });
    ui.fill(stage, results(event(), answer, form.elements.paper));
    stage.scrollIntoView({ block: "nearest" });
  });

  const open = ui.guarded(stage, faults, async (_, file) => {
    const saved = JSON.parse(await file.text());
    form.reset();
    setRounds((opened = saved).rounds.map(({ theme }) => theme));
    ui.setValues(form, { ...saved, ...saved.beaconSource, stock: typeof saved.stock === "string" ? saved.stock : "" });
    await plan();
  });

  const form = ui.form(
    plan,
    html("h1", {}, "Run a tournament"),
    ui.input("Event name", "name", { required: true, maxlength: 200 }),
    ui.fields(
      ui.input("Tables", "tables", { type: "number", min: 1, max: 256, value: 8 }),
      ui.select("Paper", "paper", [
        ["a4", "A4"],
        ["letter", "Letter"],
      ]),
    ),
    ui.select("Maps", "mode", MODES),
    rounds,
    ui.fields(
      ui.button("Add a round", () => setRounds([...chosen(), chosen().at(-1)].slice(0, 20))),
      ui.button("Drop a round", () => setRounds(chosen().slice(0, Math.max(1, chosen().length - 1)))),
    ),
    ui.more(
      "Secret, stock and beacon",
      ui.input("Secret", "secret", { placeholder: "Leave blank for a strong one", autocomplete: "off" }),
      ui.input("The hall’s stock", "stock", { placeholder: "low-hill:20,chasm:8" }),
      ui.check("Only pieces in stock", "stockOnly"),
      ui.faded("A beacon is a public value still to come. It shows that you did not pick the maps."),
      ui.input("Beacon’s source", "source", { placeholder: "The national lottery" }),
      ui.fields(ui.input("When", "time"), ui.select("Spelling", "spelling", SPELLINGS)),
      ui.input("Its value, once it is out", "beacon"),
    ),
    ui.submit("Plan the event"),
    faults,
  );
  const reopen = ui.input("Or open a saved event file", "file", {
    type: "file",
    accept: ".json",
    onchange: ({ target }) => open(target.files[0]),
  });
  setRounds(["jungle", "fungal-forest", "underway"]);
  ui.fill(main, html("div", { class: "side" }, form, ui.card(reopen)), stage);
}

function results(event, { announcement, rounds, packing, warnings }, paper) {
  const faults = ui.faultList();
  const file = (label, name, content) => ui.button(label, () => ui.save(name, content));

  function sheets(label, name, more) {
    const fetchSheets = async () => {
      const answer = await post("/v1/tournaments/sheets", { ...event, ...baseUrl, paper: paper.value, ...more });
      ui.save(name, await answer.blob());
    };
    const button = ui.button(label, () => button.ariaBusy !== "true" && make());
    const make = ui.guarded(button, faults, fetchSheets);
    return button;
  }

  const round = ({ number, reveal }) =>
    ui.row(
      file(`Reveal ${number}`, `reveal-${number}.json`, reveal),
      sheets(`Sheets for round ${number}`, `round-${number}.pdf`, { round: number }),
    );
  const step = (title, advice, ...children) => ui.card(html("h2", {}, title), ui.faded(advice), children);
  return [
    warnings.map((warning) => html("p", { class: "note" }, warning)),
    step(
      `1. Keep the file of ${event.name}`,
      "It holds the secret, and nothing is stored here.",
      ui.row(file("Event file", "event.json", event)),
    ),
    step(
      "2. Publish the announcement",
      "It binds you to every board, and shows none.",
      ui.row(file("Announcement", "announcement.json", announcement)),
    ),
    packing
      ? [
          step(
            "3. Pack and print",
            packing.hall.map(({ count, name }) => `${count}\u00a0×\u00a0${name}`).join(", "),
            ui.row(sheets("All sheets as PDF", "sheets.pdf"), sheets("Seeds as CSV", "seeds.csv", { format: "csv" })),
            faults,
          ),
          step("4. Publish each reveal as its round begins", "Players check it under Verify.", rounds.map(round)),
        ]
      : step("3. Wait for the beacon", "Then open the event file here, and enter its value."),
  ];
}
