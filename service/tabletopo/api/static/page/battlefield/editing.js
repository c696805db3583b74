// Changing one piece of the board on show.
import { useRef } from "preact/hooks";
import { useTask } from "../client/answers.js";
import { post } from "../client/api.js";
import { Failure } from "../client/failure.js";
import { moved } from "../map/geometry.js";
import { toast } from "../parts/toasts.js";
import { address } from "../shell/address.js";
import { paint, remember } from "./loading.js";
import { amendStep, attached, takeStep } from "./steps.js";

/** @typedef {Api["EditInput"]} Edit */
/** @typedef {ReturnType<typeof useEditing>} Editing */

const FULL_TURN_DEGREES = 360;

/** The page takes that place itself, so it need not pass on the figures. */
const ADVICE_FOR_A_PROGRAM = / The nearest \w+ that would do .*$/;

/**
 * @param {Api["Layout"] | undefined} layout
 * @param {(id: string) => void} choose Is told of a piece that has been added.
 */
export function useEditing(layout, choose) {
  const wanted = useRef(/** @type {Edit | null} */ (null));

  const task = useTask([address.value, attached().step], async (signal) => {
    const edit = wanted.current;
    if (!layout || !edit) return;
    const { edited, reason } = await editOrNearest(layout, edit, signal);
    const painted = await paint(edited, signal);
    signal.throwIfAborted();
    const locked = attached().locked?.filter((id) => edited.pieces.some((piece) => piece.id === id));
    takeStep(address.value, { edited, locked });
    remember(painted);
    if (reason) toast(`It went as near as the rules allow. What stopped it: ${reason}`, "note");
    const added = edited.pieces.find(({ id }) => !layout.pieces.some((piece) => piece.id === id));
    if (added) choose(added.id);
  });

  return {
    pending: task.pending,
    failure: task.failure,
    retry: task.run,

    /** @param {Edit} edit While another is under way, it is added to that one if it can be, and else dropped. */
    async make(edit) {
      const whole = task.pending && wanted.current ? combined(wanted.current, edit) : edit;
      if (!whole) return;
      wanted.current = whole;
      await task.run();
    },
  };
}

/** @type {(first: Edit, second: Edit) => Edit | null} Two moves of one piece, or two turns, as one. */
function combined(first, second) {
  if (first.type === "move" && second.type === "move" && first.piece === second.piece) {
    return { ...first, by: moved(first.by, second.by) };
  }
  if (first.type === "turn" && second.type === "turn" && first.piece === second.piece) {
    return { ...first, degrees: (first.degrees + second.degrees) % FULL_TURN_DEGREES };
  }
  return null;
}

/** @type {(layout: Api["Layout"], edit: Edit, signal: AbortSignal) => Promise<{edited: Api["Layout"], reason: string}>} */
async function editOrNearest(layout, edit, signal) {
  const longFeatures = address.value.longFeatures === "true";
  const send = (/** @type {Edit} */ each) =>
    post("/v1/layouts/edit", { body: { layout, edits: [each], longFeatures }, signal });
  try {
    return { edited: (await send(edit)).layout, reason: "" };
  } catch (error) {
    if (!(error instanceof Failure) || !error.faults[0]?.nearest) throw error;
    const [{ message, nearest }] = error.faults;
    const reason = message.replace(ADVICE_FOR_A_PROGRAM, "");
    const answer = await send(amended(edit, nearest));
    if (answer.changed.length === 0) throw new Failure("illegal", `It stays where it is. What stops it: ${reason}`);
    return { edited: answer.layout, reason };
  }
}

/** @type {(edit: Edit, nearest: Api["Nearest"] | null) => Edit} */
function amended(edit, nearest) {
  if (nearest?.by && edit.type === "move") return { ...edit, by: nearest.by };
  if (nearest?.degrees != null && edit.type === "turn") return { ...edit, degrees: nearest.degrees };
  return edit;
}

/** @param {string} id */
export const isLocked = (id) => attached().locked?.includes(id) ?? false;

/**
 * Twins move together, so they are locked together.
 * @param {Api["Layout"]} layout
 * @param {Api["Piece"]} piece
 */
export function toggleLock({ pieces }, piece) {
  const pair = pieces.filter(({ id, twinOf }) => id === piece.id || id === piece.twinOf || twinOf === piece.id);
  const ids = pair.map(({ id }) => id);
  const others = attached().locked?.filter((id) => !ids.includes(id)) ?? [];
  amendStep(address.value, { locked: isLocked(piece.id) ? others : [...others, ...ids] });
}
