// A refused number is named as its field names it, and not as the API does.
import { Failure } from "../client/failure.js";

/** @type {Record<string, string | undefined>} By the `where` of a fault. */
const SUBJECTS = {
  width: "The width",
  depth: "The depth",
  rolls: "The number of rolls or pieces",
  gap: "The gap between pieces",
  deploymentDepth: "The strip depth",
  passage: "The widest base",
  "model.movement": "The move",
  sightDepth: "Sight into jungle",
};

/** @param {Api["Fault"]} fault */
function reworded(fault) {
  const subject = SUBJECTS[fault.where ?? ""];
  if (!subject) return fault;
  const message = fault.message
    .replace(new RegExp(`^${fault.where}(: Input)?`), subject)
    .replace("greater than or equal to", "at least")
    .replace("less than or equal to", "at most")
    .replace("valid integer", "whole number");
  return { ...fault, message };
}

/**
 * @param {unknown} error
 * @returns {never}
 */
export function inTheFormsWords(error) {
  if (!(error instanceof Failure)) throw error;
  throw new Failure(error.code, error.message, error.faults.map(reworded));
}
