// Tells an event's three files apart by what they hold, whatever they are called.
import { Failure } from "../client/failure.js";

/**
 * @typedef {{sort: "announcement", content: Api["Announcement"]}
 *   | {sort: "reveal", content: Api["Reveal"]}
 *   | {sort: "event", content: Api["Tournament"]}} EventDocument
 */

const MOST_BYTES = 2 * 1024 * 1024;

/**
 * Null if it is none of the three. Throws a Failure if it begins as JSON, and is damaged.
 * @param {string} text It may have other words around it, as in a chat message.
 * @param {string} subject What to call it in a failure.
 * @returns {EventDocument | null}
 */
export function documentIn(text, subject) {
  const start = text.search(/\{\s*"/);
  if (start < 0) return null;
  let content;
  try {
    content = JSON.parse(text.slice(start, text.lastIndexOf("}") + 1));
  } catch {
    throw new Failure("invalid", `${subject} is cut short or damaged. It takes all of it, from { to }.`);
  }
  const hasName = ["string", "number"].includes(typeof content.name);
  if (hasName && Array.isArray(content.commitments)) return { sort: "announcement", content };
  if (typeof content.key === "string" && typeof content.round === "number") return { sort: "reveal", content };
  if (hasName && content.rounds && content.tables) return { sort: "event", content };
  return null;
}

/** @param {File} file */
export async function documentInFile(file) {
  return file.size > MOST_BYTES ? null : documentIn(await file.text(), `“${file.name}”`);
}
