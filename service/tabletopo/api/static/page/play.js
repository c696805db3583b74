// A terrain set-up, for two players on one device or on two.
import qrcode from "../vendor/qrcode-generator/qrcode.js";
import { get, reachable, send } from "./api.js";
import { board } from "./board.js";
import { Connection, kept } from "./connection.js";
import * as ui from "./dom.js";
import { html, svg } from "./dom.js";
import { downloads } from "./downloads.js";
import { turn } from "./turn.js";

const DOING = {
  roll: "roll",
  place: "place",
  consent: "agree or refuse",
  crossing: "site a crossing",
  trails: "lay trails",
};

export const play = (main, asked) => (asked.session ? sit(main, asked.session) : begin(main));

async function begin(main) {
  const { themes } = await get("/v1/themes");
  const faults = ui.faultList();
  const create = async () => {
    const { theme, devices, ...size } = ui.valuesOf(form);
    const options = {
      theme,
      ...Object.fromEntries(Object.entries(size).map(([name, value]) => [name, Number(value)])),
    };
    const {
      id,
      seats: [first, second],
    } = await send("/v1/sessions", { procedure: "terrain-setup", options });
    kept(
      id,
      devices === "one"
        ? { tokens: { 1: first.token, 2: second.token } }
        : { tokens: { 1: first.token }, guest: second },
    );
    location.assign(`/?view=play&session=${id}`);
  };
  const form = ui.form(
    () => create().catch((error) => ui.showFaults(faults, error)),
    html("h1", {}, "Set up a table together"),
    ui.faded("Take turns to roll and place. The dice are fixed before the first roll, and nobody knows them."),
    ui.select("Theme", "theme", ui.named(themes)),
    ui.fields(
      ["Width", "Depth"].map((name) =>
        ui.input(`${name}, in`, name.toLowerCase(), { type: "number", placeholder: "Usual" }),
      ),
    ),
    ui.select("Players use", "devices", [
      ["two", "A device each"],
      ["one", "This one device"],
    ]),
    ui.submit("Start"),
    faults,
  );
  ui.setValues(form, { theme: "jungle" });
  ui.fill(main, html("div", { class: "side" }, form));
}

/** A seat's link has its token in the fragment, which no server sees. It is taken out, so the address can be shared. */
function takeSeat(id) {
  const { seat, token } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (token) kept(id, { tokens: { [seat]: token, ...kept(id).tokens } });
  ui.remember({ view: "play", session: id });
}

async function sit(main, id) {
  takeSeat(id);
  const [stage, panel, extras] = ["stage", "card", "side"].map((name) => html("div", { class: name }));
  const [heading, notice, faults] = [
    html("h1", { "aria-live": "polite", tabindex: -1 }),
    html("p", { class: "note", role: "status" }),
    ui.faultList(),
  ];
  const connection = new Connection(id, draw);
  let [table, now, shown] = [null, {}, 0];

  async function act(seat, action) {
    const focused = panel.contains(document.activeElement);
    panel.inert = true;
    ui.showFaults(faults, null);
    await (action ? connection.act(seat, action) : connection.resume()).catch((error) => ui.showFaults(faults, error));
    panel.inert = false;
    if (focused) heading.focus({ preventScroll: true });
  }

  function draw(again) {
    const { session, lost } = connection;
    notice.textContent = lost ? "No connection. Trying again: nothing is lost." : "";
    if (!session || (session.version === shown && !again)) return;
    shown = session.version;
    const { phase, layout, due, proposal } = session.state;
    if (!layout) throw new Error("this page shows only terrain set-ups.");
    const { tokens, guest } = kept(id);
    const [seat] = session.waitingFor;
    table ??= board(`${connection.path}/layout`, layout.board, (at) => now.tap?.(at));
    if (!table.element.isConnected) stage.append(table.element);
    table.show(layout);
    table.sketch({ pieces: proposal ? [proposal] : [] });
    now = tokens[seat] ? turn(connection, seat, table, act) : {};
    const who = tokens[seat] && !tokens[3 - seat] ? "Your turn" : `Player ${seat}${tokens[seat] ? "’s turn" : " is"}`;
    heading.textContent = seat ? `${who} to ${DOING[phase]}` : "The table is set";
    const roll = due?.roll ?? (phase === "roll" && layout.rolls.at(-1));
    ui.fill(
      panel,
      heading,
      roll && [!due && ui.faded("Last roll"), ui.rollView(roll)],
      now.controls,
      faults,
      layout.deviations.map(({ message }) => html("p", { class: "note" }, message)),
      sideChoices(session, tokens, act),
      session.seed && ui.faded(`The dice came from the seed ${session.seed}.`),
    );
    const playHere = () => (kept(id, { tokens: { ...tokens, [guest.seat]: guest.token }, guest: null }), draw(true));
    ui.fill(
      extras,
      guest && seat && handover(id, guest, playHere, session.version < 4),
      downloads(`${connection.path}/layout`),
    );
  }

  ui.fill(main, stage, html("div", { class: "side" }, notice, panel), extras);
  act();
  await connection.follow();
}

function sideChoices({ choices, finishing }, tokens, act) {
  const mine = (type) => choices.filter(({ seat, action }) => tokens[seat] && action.type === type);
  const finish = async () => {
    if (!confirm("Let the server place all the rest? This cannot be taken back.")) return;
    for (const { seat, action } of mine("finish")) await act(seat, action);
  };
  return [
    finishing.map((seat) => html("p", { class: "note" }, `Player ${seat} asks to let the server place the rest.`)),
    ui.row(
      mine("undo").map(({ seat, action }) => ui.button("Undo", () => act(seat, action))),
      mine("finish").length > 0 && ui.button("Let the server finish", finish),
    ),
  ];
}

function handover(id, { seat, token }, playHere, open) {
  const link = `${location.origin}/?view=play&session=${id}#${new URLSearchParams({ seat, token })}`;
  const details = ui.more(
    `Invite player ${seat}`,
    html("div", { class: "side" }, qr(link)),
    ui.input("Their link", "link", { value: link, readonly: true, onfocus: ({ target }) => target.select() }),
    !reachable &&
      ui.faded(
        "Phones cannot reach this address. Serve with --host 0.0.0.0, and open this page by the machine’s own address.",
      ),
    ui.button("Play both seats here", playHere),
  );
  details.open = open;
  return ui.card(details);
}

function qr(text) {
  const code = qrcode(0, "L");
  code.addData(text);
  code.make();
  const size = code.getModuleCount();
  const cells = Array.from({ length: size * size }, (_, n) => [n % size, Math.floor(n / size)]);
  const d = cells.map(([x, y]) => (code.isDark(y, x) ? `M${x},${y}h1v1h-1z` : "")).join("");
  return svg(
    "svg",
    { class: "qr", viewBox: `-4 -4 ${size + 8} ${size + 8}`, role: "img", "aria-label": "QR code of their link" },
    svg("path", { d }),
  );
}
