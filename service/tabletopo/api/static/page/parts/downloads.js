// Saving files on the device, under names that tell them apart.
import { useTask } from "../client/answers.js";
import { Button } from "./buttons.js";
import { html } from "./html.js";
import { FailureNotice } from "./notices.js";

const LONGEST_WORD = 40;
const SECONDS_TO_SAVE = 60;

/**
 * A name from words in any script, as in `fileName(["Зимний кубок", "round", 2], "pdf")`.
 * @param {(string | number)[]} words
 * @param {string} extension
 */
export function fileName(words, extension) {
  const shortened = words.map((word) => [...String(word)].slice(0, LONGEST_WORD).join(""));
  const runs = shortened
    .join(" ")
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return `${runs?.join("-") ?? "tabletopo"}.${extension}`;
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export const jsonFile = (name, value) => new File([JSON.stringify(value, null, 2)], name, { type: "application/json" });

/**
 * @param {File} file
 * @param {string} name
 */
export const renamed = (file, name) => new File([file], name, { type: file.type });

/** @param {File} file */
export function saveFile(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 1000 * SECONDS_TO_SAVE);
}

/**
 * Makes a file when pressed, and saves it. A refusal is shown beside it, and never saved in the file's place.
 * @param {{make: (signal: AbortSignal) => File | Promise<File>, children: Children}} props
 */
export function DownloadButton({ make, children, ...attributes }) {
  const task = useTask("file", async (signal) => saveFile(await make(signal)));
  return html`
    <${Button} onPress=${task.run} ...${attributes}>${children}<//>
    <${FailureNotice} failure=${task.failure} />
  `;
}
