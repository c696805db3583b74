// What a move would add to the board, and the referee's word on it.
import { Failure } from "../../client/failure.js";
import { html } from "../../parts/html.js";
import { FailureNotice } from "../../parts/notices.js";
import { lengthOf } from "../../map/paths.js";
import { listed } from "../session/names.js";
import { inches } from "../typed.js";
import { pieceCalled } from "./turn.js";

/**
 * @typedef {object} Additions
 * @property {Api["Piece"]} [piece]
 * @property {Api["Trail"][]} trails
 * @property {Api["Objective"][]} objectives
 * @property {Api["Deviation"][]} deviations
 * @property {boolean} needsOpponent
 * @property {Api["SetupState"]} after
 */

/** The server's words for these end in advice for a programmer. */
const NO_WAY = new Map([
  ["no-room", "No way was found through that point. Try another, or draw the line with your finger."],
  ["trail-route", "No way was found to there. Try another end, or draw the trail with your finger."],
]);

/** @type {(before: Api["SetupState"], after: Api["SetupState"]) => Additions} */
export function additions({ layout }, after) {
  const known = layout.deviations.map(({ message }) => message);
  return {
    piece: after.proposal ?? after.layout.pieces[layout.pieces.length],
    trails: after.layout.trails.slice(layout.trails.length),
    objectives: after.layout.objectives.slice(layout.objectives.length),
    deviations: after.layout.deviations.filter(({ message }) => !known.includes(message)),
    needsOpponent: after.proposal !== null,
    after,
  };
}

/** @type {(state: Api["SetupState"], id: string) => string} A trail ends at a piece, another trail or an edge. */
function endCalled(state, id) {
  const piece = pieceCalled(state, id);
  if (piece) return `${piece.name} ${id}`;
  const isTrail = state.layout.trails.some((trail) => trail.id === id);
  return isTrail ? `trail ${id}` : `the ${id} edge`;
}

/** @param {{added: Additions, opponent: string}} props */
export function Verdict({ added: { piece, trails, objectives, deviations, after }, opponent }) {
  const describe = (/** @type {Api["Trail"]} */ { to, path }) => `${inches(lengthOf(path))} to ${endCalled(after, to)}`;
  const length = piece?.path ? `, ${inches(lengthOf(piece.path))} long` : "";
  const sentences = [
    piece && `${piece.name}${length}.`,
    trails.length > 0 && `${listed(trails.map(describe))}.`,
    objectives.length > 0 && "Control point.",
    deviations.length > 0 ? "It stands, though a rule gives way:" : "That is legal.",
    ...deviations.map(({ message }) => message),
    after.phase === "consent" && `${opponent} must agree to its length.`,
    after.phase === "crossing" && `${opponent} then sites a crossing.`,
    after.phase === "done" && "It ends the set-up, and cannot be undone.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {(layout: Api["Layout"], failure?: Failure) => (Api["Piece"] | Api["Trail"])[]} What a refusal names. */
export function obstacles({ pieces, trails }, failure) {
  const words = failure?.faults.flatMap(({ message }) => message.split(/[\s,.;]+/)) ?? [];
  return [...pieces, ...trails].filter(({ id }) => words.includes(id));
}

/** @param {{answer: import("../../client/answers.js").Answer<unknown>}} props */
export function Objection({ answer: { failure, run } }) {
  const [first, ...causes] = failure?.faults ?? [];
  const advice = NO_WAY.get(first?.rule);
  const reworded = advice && new Failure("illegal", advice, [...causes, { ...first, message: advice }]);
  return html`<${FailureNotice} failure=${reworded || failure} retry=${run} />`;
}
