// Where a player checks that a round's maps were fixed in advance.
import { send } from "./api.js";
import * as ui from "./dom.js";
import { html } from "./dom.js";

function documentField(label, name) {
  const text = html("textarea", { name, rows: 5, required: true, spellcheck: "false", placeholder: "Paste it here" });
  const onchange = async ({ target }) => (text.value = await target.files[0].text());
  return [
    html("label", {}, label, text),
    html("input", { type: "file", "aria-label": `Open the ${name} from a file`, onchange }),
  ];
}

function parsed([name, text]) {
  try {
    return [name, JSON.parse(text)];
  } catch {
    throw new Error(`the ${name} is not JSON. Paste the whole file.`);
  }
}

export async function verify(main) {
  const [stage, faults] = [html("div", { class: "stage", role: "status" }), ui.faultList()];
  const check = ui.guarded(stage, faults, async (current) => {
    ui.fill(stage);
    const asked = Object.fromEntries(Object.entries(ui.valuesOf(form)).map(parsed));
    const verdict = await send("/v1/tournaments/verify", asked);
    if (!current()) return;
    ui.fill(
      stage,
      verdict.valid ? valid(asked, verdict) : html("p", { class: "faults" }, `Not valid. ${verdict.reason}`),
    );
    stage.scrollIntoView({ block: "nearest" });
  });
  const form = ui.form(
    check,
    html("h1", {}, "Verify a round"),
    ui.faded("Use the announcement that was published before the event, and the reveal of this round."),
    documentField("Announcement", "announcement"),
    documentField("Reveal", "reveal"),
    ui.submit("Verify"),
    faults,
  );
  ui.fill(main, html("div", { class: "side" }, form), stage);
}

function valid({ announcement: { name, beaconSource }, reveal }, { beacon, tables }) {
  const table = ({ number, link, terrain, seed }) =>
    link && !terrain
      ? html("a", { class: "button", href: link.replace("/v1/layouts", "/") }, `Table ${number}`)
      : html("span", {}, `Table ${number}: ${terrain ?? seed}.`);
  const caution = beaconSource
    ? `Compare the beacon, ${beacon}, with ${beaconSource.source} at ${beaconSource.time}.`
    : "This event has no beacon, so the organiser could have tried several secrets before announcing it.";
  return ui.card(
    html("p", { class: "good" }, `Valid. Round ${reveal.round} of ${name} is as it was announced.`),
    html("p", { class: "note" }, caution),
    ui.row(tables.map(table)),
  );
}
