// Prints a document of any size: the server divides it, and each part is saved as it comes.
import { useState } from "preact/hooks";
import { useAnswer } from "../client/answers.js";
import { post, postFile } from "../client/api.js";
import { Button } from "../parts/buttons.js";
import { renamed, saveFile } from "../parts/downloads.js";
import { html } from "../parts/html.js";
import { FailureNotice, Notice, Progress } from "../parts/notices.js";
import { nameOfFile } from "./event-file.js";
import { notePublished } from "./planning.js";
import { Remarks } from "./remarks.js";

export const SECONDS_TO_PRINT = 120;

/**
 * @typedef {object} Order
 * @property {import("./store.js").PlannedEvent} kept
 * @property {"sheets" | "handbook"} document
 * @property {{units: "in" | "cm", paper: "a4" | "letter", baseUrl?: string, round?: number, revealed?: number}} options
 * @property {(string | number)[]} words For the names of its files.
 *
 * @typedef {{label: string, file: File, warnings: string[]}} Printed
 */

/** @type {Map<string, Printed[]>} What each unfinished job has printed. It outlasts a visit to another view. */
const unfinished = new Map();

/** @param {Order} order */
const keyOf = ({ kept, document, options }) => JSON.stringify([kept.planned.event, document, options]);

/** @param {Order & {children: Children}} props Other options, or another plan, make another job. */
export const Printing = (props) => html`<${Job} key=${keyOf(props)} ...${props} />`;

/** @param {Order & {children: Children}} props */
function Job({ children, ...order }) {
  const key = keyOf(order);
  const [isWanted, setWanted] = useState(false);
  const [parts, setParts] = useState(/** @type {Api["PrintPart"][]} */ ([]));
  const [printed, setPrinted] = useState(unfinished.get(key) ?? []);
  const isDone = parts.length > 0 && printed.length === parts.length;

  // After any interruption it carries on from the first part that is missing.
  const work = useAnswer(isWanted && !isDone ? "print" : null, async (signal) => {
    const listed = await listParts(order, signal);
    setParts(listed);
    let soFar = printed;
    for (const part of listed.slice(printed.length)) {
      const made = await printPart(order, part, listed.length, signal);
      notePublished(order.kept);
      saveFile(made.file);
      soFar = [...soFar, made];
      unfinished.set(key, soFar);
      setPrinted(soFar);
    }
    unfinished.delete(key);
  });

  function press() {
    if (work.pending) setWanted(false);
    else if (work.failure) work.run();
    else if (isDone) printed.forEach(({ file }) => saveFile(file));
    else setWanted(true);
  }

  const idleLabel = printed.length > 0 && !isDone ? "Carry on" : children;
  return html`
    <${Button} onPress=${press}>${work.pending ? "Stop" : idleLabel}<//>
    ${work.pending && html`<${Underway} parts=${parts} done=${printed.length} />`}
    <${FailureNotice} failure=${work.failure} retry=${work.run} />
    ${isDone && html`<${Notice} tone="good">${parts.length > 1 ? `All ${parts.length} parts are saved.` : `Saved as ${printed[0].file.name}`}<//>`}
    <${Remarks} sentences=${printed.flatMap(({ warnings }) => warnings)} />
    ${parts.length !== 1 && printed.length > 0 && html`<${SavedParts} printed=${printed} />`}
  `;
}

/** @param {{parts: Api["PrintPart"][], done: number}} props */
function Underway({ parts, done }) {
  if (parts.length <= 1) return html`<label class="field" role="status">Drawing the pages…<progress /></label>`;
  return html`
    <div role="status"><${Progress} label="Part ${done + 1} of ${parts.length}: ${parts[done]?.label}" done=${done} total=${parts.length} /></div>
    <small>Each part is saved as it comes. Stay on this page, and let the browser save several files if it asks.</small>
  `;
}

/** @param {{printed: Printed[]}} props */
function SavedParts({ printed }) {
  const line = (/** @type {Printed} */ { label, file }) => html`
    <li>
      <div>${label}</div>
      <${Button} look="quiet" aria-label="Save again: ${label}" onPress=${() => saveFile(file)}>Save again<//>
    </li>
  `;
  return html`<details><summary>Is a part missing?</summary><ul class="event-list">${printed.map(line)}</ul></details>`;
}

/**
 * @param {Order} order
 * @param {AbortSignal} signal
 */
async function listParts({ kept, document, options }, signal) {
  const body = { ...kept.planned.event, ...options, document };
  return (await post("/v1/tournaments/parts", { body, signal })).parts;
}

/**
 * @param {Order} order
 * @param {Api["PrintPart"]} part
 * @param {number} count Of all parts.
 * @param {AbortSignal} signal
 * @returns {Promise<Printed>}
 */
async function printPart({ kept: { planned }, document, options, words }, { number, label }, count, signal) {
  const body = { ...planned.event, ...options, part: number };
  const made = await postFile(`/v1/tournaments/${document}`, { body, signal, patience: SECONDS_TO_PRINT, quiet: true });
  signal.throwIfAborted();
  // With leading zeros, the parts sort in their order.
  const place = count > 1 ? ["part", String(number).padStart(String(count).length, "0"), "of", count] : [];
  const name = nameOfFile(planned, [...words, options.units, options.paper, ...place], "pdf");
  return { label, file: renamed(made, name), warnings: made.warnings };
}
