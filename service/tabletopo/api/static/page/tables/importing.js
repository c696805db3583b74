// Bringing in a table of one's own: paste or upload it, see how it was read, correct that, and save it.
import { useEffect, useRef } from "preact/hooks";
import { useAnswer, useTask } from "../client/answers.js";
import { post } from "../client/api.js";
import { Failure } from "../client/failure.js";
import { Button, Form } from "../parts/buttons.js";
import { FileField, TextArea, TextField } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { FailureNotice, Loading, Notice } from "../parts/notices.js";
import { go } from "../shell/address.js";
import { asOptions, lacksResults } from "./corrections.js";
import { draft, edit, editText, fileOf, startAgain, submit, submitFile, submitted } from "./draft.js";
import { remember } from "./own.js";
import { Reading, WholeFile } from "./reading.js";

/** @typedef {import("./draft.js").Draft} Draft */

const EXAMPLE = "D6 Weather\n1-3 Clear\n4-5 Fog\n6 Storm";
const UNTITLED = "My table";

export function ImportScreen() {
  const sent = submitted.value;
  const answer = useAnswer(sent, async (signal) => ({
    source: sourceOf(/** @type {Draft} */ (sent)),
    imported: await read(/** @type {Draft} */ (sent), signal),
  }));
  const isEdited = JSON.stringify(sent) !== JSON.stringify(draft.value);
  return html`
    <div class="tables-split">
      <${Source} onRead=${() => (isEdited ? submit() : answer.run())} />
      ${sent && html`<${Outcome} answer=${{ ...answer, stale: answer.stale || isEdited }} />`}
    </div>
  `;
}

/** @param {Draft} of What tells one file or text from another. */
const sourceOf = ({ upload, text }) => upload ?? text;

/**
 * @param {Draft} sent
 * @param {AbortSignal} signal
 */
function read(sent, signal) {
  if (lacksResults(sent.corrections)) throw new Failure("invalid", "Say which column holds the result.");
  const file = fileOf(sent);
  // The service drops a file's extension, and with it what follows a name's last full stop.
  const filename = file?.name ?? `${sent.name.trim() || UNTITLED}.txt`;
  const query = { filename, preview: true, ...asOptions(sent.corrections) };
  return post("/v1/imports", { upload: file ?? sent.text, query, signal });
}

/** @param {{onRead: () => unknown}} props */
function Source({ onRead }) {
  const { text, name } = draft.value;
  const file = fileOf(draft.value);
  function removeFile() {
    edit({ upload: undefined, corrections: {} });
    submitted.value = null;
  }
  const chosen = html`
    <div class="row spread"><strong>${file?.name}</strong><${Button} onPress=${removeFile}>Remove the file<//></div>
  `;
  const pasted = html`
    <${TextArea} required label="Paste a table" placeholder=${EXAMPLE} value=${text}
      hint="From a book, a web page or a spreadsheet. Results with no rolls get a die of their own."
      onChange=${editText} />
    <${TextField} label="Name, if it has no title" maxlength="100" value=${name}
      onChange=${(/** @type {string} */ typed) => edit({ name: typed })} />
    <${Button} type="submit" look=${submitted.value ? undefined : "primary"}>Read it<//>
  `;
  return html`
    <${Form} class="card" onSubmit=${onRead}>
      <h1>Add your own table</h1>
      ${file ? chosen : pasted}
      <${FileField} label=${file ? "Choose another file" : "Or choose a file"} onChange=${submitFile}
        hint="Excel, CSV, Markdown, HTML, plain text, Foundry or Roll20." />
    <//>
  `;
}

/** @param {{answer: import("../client/answers.js").Answer<{source: unknown, imported: Api["ImportedPack"]}>}} props */
function Outcome({ answer: { value, stale, pending, failure, run } }) {
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  // A reading stays while it is being corrected, but is never shown for another file.
  const isOfThisSource = value !== undefined && value.source === sourceOf(submitted.value ?? draft.value);
  const imported = isOfThisSource ? value.imported : undefined;
  useEffect(() => {
    if (isOfThisSource) card.current?.scrollIntoView({ block: "start" });
  }, [isOfThisSource]);
  return html`
    <section class="card" ref=${card}>
      <h2>How it was read</h2>
      <${FailureNotice} failure=${failure} retry=${run} />
      ${pending && !imported && html`<${Loading} />`}
      ${imported && stale && !pending && !failure && html`<${Notice}>Out of date: press “Read it” again.<//>`}
      ${imported && html`<${Reading} imported=${imported} stale=${stale} />`}
      <${WholeFile} read=${imported?.format} />
      ${imported && html`<${Save} imported=${imported} disabled=${stale} />`}
    </section>
  `;
}

/** @param {{imported: Api["ImportedPack"], disabled: boolean}} props */
function Save({ imported: { pack, tables }, disabled }) {
  const saving = useTask([pack, disabled], async (signal) => {
    const { id: packId } = await post("/v1/packs", { body: { pack }, signal });
    const [first, ...others] = tables;
    remember({ packId, name: others.length > 0 ? `${first.name}, and ${others.length} more` : first.name });
    startAgain();
    go({ view: "tables", packId, table: others.length > 0 ? undefined : first.id });
    scrollTo(0, 0);
  });
  if (tables.length === 0) return null;
  return html`
    <small>Saving puts it on the server, where anyone who has its link can read it.</small>
    <${FailureNotice} failure=${saving.failure} />
    <div class="action-bar"><${Button} look="primary" disabled=${disabled} onPress=${saving.run}>Save and roll<//></div>
  `;
}
