// A model that has been put down, and the server's rulings on where it can go and what it can see.
import { useState } from "preact/hooks";
import { useAnswer } from "../client/answers.js";
import { post } from "../client/api.js";
import { kept } from "../parts/device.js";
import { inTheFormsWords } from "./rewording.js";

/** @typedef {ReturnType<typeof useMeasuring>} Measuring */
/** @typedef {typeof USUAL_MODEL} Model */

const MILLIMETRES_PER_INCH = 25.4;
/** As typed. From `sightDepth` on, it is what the players have agreed where the game gives no rule. */
const USUAL_MODEL = {
  movement: "6",
  base: "25",
  flies: false,
  sightDepth: "",
  unspecifiedBlocks: "",
  unspecified: "",
  difficult: "",
  veryDifficult: "",
  obstacle: "",
};

const model = kept("battlefield/model", USUAL_MODEL);

/** @param {string} text */
const numberIn = (text) => (text ? Number(text) : undefined);

/** @param {Api["Layout"] | undefined} layout Undefined while nobody is measuring. */
export function useMeasuring(layout) {
  const [placed, place] = useState(/** @type {Point | null} */ (null));
  const isOnBoard = layout && placed && placed[0] <= layout.board.width && placed[1] <= layout.board.depth;
  const standing = isOnBoard ? { layout, from: placed } : null;

  const canMove = Number(model.value.movement) > 0;
  const moving = standing && canMove ? { ...standing, ...termsOfMoving(model.value) } : null;
  const reach = useAnswer(
    moving,
    async (signal) => moving && post("/v1/rulings/reach", { body: moving, signal }).catch(inTheFormsWords),
  );

  const looking = standing && { ...standing, ...termsOfSight(model.value) };
  const view = useAnswer(
    looking,
    async (signal) => looking && post("/v1/rulings/view", { body: looking, signal }).catch(inTheFormsWords),
  );

  const rulings = { reach: reach.stale ? undefined : reach.value, view: view.stale ? undefined : view.value };
  const reasons = Object.values(rulings).flatMap((ruling) => ruling?.reasons ?? []);
  return {
    ...rulings,
    at: standing?.from,
    place,
    diameter: diameterOf(model.value),
    model: model.value,
    reasons: reasons.filter(({ rule }) => rule !== "footprint"),
    failed: [reach, view].find(({ failure }) => failure),
    /** @param {keyof Model} name The props of a field that changes the model. */
    field: (name) => ({
      value: model.value[name],
      onChange: (/** @type {string | boolean} */ value) => model.set({ ...model.value, [name]: value }),
    }),
  };
}

/** @param {Model} typed */
const diameterOf = (typed) => Number(typed.base) / MILLIMETRES_PER_INCH;

/** @param {Model} typed */
const termsOfMoving = (typed) => ({
  model: {
    movement: Number(typed.movement),
    footprint: { diameter: diameterOf(typed) },
    traits: [typed.flies ? "flying" : "infantry"],
  },
  costs: {
    unspecified: numberIn(typed.unspecified),
    difficult: numberIn(typed.difficult),
    veryDifficult: numberIn(typed.veryDifficult),
    obstacle: numberIn(typed.obstacle),
  },
});

/** @param {Model} typed */
const termsOfSight = ({ sightDepth, unspecifiedBlocks }) => ({
  sightDepth: numberIn(sightDepth),
  unspecifiedBlocks: unspecifiedBlocks ? unspecifiedBlocks === "true" : undefined,
});
