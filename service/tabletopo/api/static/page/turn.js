// What the player whose turn it is can do: pick a suggestion or tap the board, see a preview, and confirm.
import * as ui from "./dom.js";
import { html } from "./dom.js";

const ASKS = {
  place: "Tap the board to place it, or pick a suggestion.",
  crossing: "Tap the long piece to site your crossing, or pick a suggestion.",
  trails: "Tap where each trail should end, or pick a suggestion.",
};
const words = (kind) => kind[0].toUpperCase() + kind.slice(1).replaceAll("-", " ");

export function turn(connection, seat, board, act) {
  const { choices, state } = connection.session;
  const { phase, layout, due, owed, proposal } = state;
  const mine = choices.filter((choice) => choice.seat === seat && !["finish", "undo"].includes(choice.action.type));
  const direct = ({ label, action }, number) =>
    ui.button(label, () => act(seat, action), { class: !number && "primary" });
  if (!ASKS[phase]) return { controls: ui.fields(mine.map(direct)) };

  const [verdict, faults] = [html("p", { role: "status" }, ASKS[phase]), ui.faultList()];
  const confirm = ui.button("Confirm", () => act(seat, ready), { class: "primary", disabled: true });
  const options = phase === "trails" ? owed.map(trailsOption) : (due?.kinds ?? []).map((kind) => [kind, words(kind)]);
  const picker = ui.select(phase === "trails" ? "Trails from" : "Piece", "pick", options, { onchange: clear });
  const picked = () => picker.lastChild.value;
  const source = () => (phase === "trails" ? layout.pieces.find(({ id }) => id === picked()) : proposal);
  let [ready, taps] = [null, []];

  function trailsOption({ piece, count }) {
    return [piece, `${piece} ${layout.pieces.find(({ id }) => id === piece).name} (${count} to lay)`];
  }

  function clear() {
    [ready, taps, confirm.disabled, verdict.textContent] = [null, [], true, ASKS[phase]];
    board.sketch({ source: source() });
  }

  const preview = ui.guarded(verdict, faults, async (current, action) => {
    confirm.disabled = true;
    board.sketch({ source: source(), taps });
    const after = await connection.preview(seat, action).catch((error) => {
      // The last move of a session has no dry run, and is refused for that only if it is legal.
      if (error.faults?.[0].rule === "dry-run") return null;
      if (current()) board.sketch({ source: source(), taps, wrong: true });
      if (current()) verdict.textContent = ASKS[phase];
      taps = taps.slice(0, -1);
      throw error;
    });
    if (!current()) return;
    const added = after && {
      pieces: [after.state.proposal ?? [], after.state.layout.pieces.slice(layout.pieces.length)].flat(),
      trails: after.state.layout.trails.slice(layout.trails.length),
    };
    board.sketch({
      source: source(),
      taps,
      ...(added ?? { pieces: action.trails ? [] : [action], trails: action.trails }),
    });
    const deviations =
      after?.state.layout.deviations.slice(layout.deviations.length).map(({ message }) => message) ?? [];
    verdict.textContent = deviations.join(" ") || (after ? "That is legal." : "That is legal, and ends the set-up.");
    [ready, confirm.disabled] = [action, false];
  });

  function tap(at) {
    const count = phase === "trails" ? owed.find(({ piece }) => piece === picked()).count : 1;
    taps = [...(taps.length < count ? taps : []), at];
    if (phase !== "trails")
      return preview(phase === "place" ? { type: "place", kind: picked(), at } : { type: "cross", at });
    return preview({
      type: "trails",
      from: picked(),
      trails: Array.from({ length: count }, (_, n) => ({ at: taps[n] })),
    });
  }

  function suggestion({ label, action }) {
    return ui.button(label, () => {
      if (phase !== "crossing") picker.lastChild.value = action.from ?? action.kind ?? picked();
      taps = [];
      preview(action);
    });
  }

  clear();
  const suggestions = html("div", { class: "choices" }, mine.map(suggestion));
  return {
    tap,
    controls: [options.length > 1 && phase !== "crossing" && picker, verdict, faults, confirm, suggestions],
  };
}
