// Takes an announcement or a reveal, as a file or as text, and finds out for itself which it is.
import { useState } from "preact/hooks";
import { asFailure, Failure } from "../client/failure.js";
import { documentIn, documentInFile } from "../event/documents.js";
import { Button } from "../parts/buttons.js";
import { FileField, TextArea } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { FailureNotice } from "../parts/notices.js";
import { heldAnnouncement, heldReveal } from "./held.js";

const PASTED = "What you pasted";

export function useIntake() {
  const [text, setText] = useState("");
  const [refusal, setRefusal] = useState(/** @type {Failure | undefined} */ (undefined));

  function clear() {
    setText("");
    setRefusal(undefined);
  }

  /** @param {File[]} files */
  async function takeFiles(...files) {
    clear();
    for (const file of files) {
      try {
        hold(await documentInFile(file), `“${file.name}”`);
      } catch (error) {
        setRefusal(asFailure(error));
      }
    }
  }

  /** @param {string} given Until it is whole it stays in the box, since a chat may have cut it in two. */
  function takeText(given) {
    clear();
    try {
      if (given.trim()) hold(documentIn(given, PASTED), PASTED);
    } catch (error) {
      setText(given);
      setRefusal(asFailure(error));
    }
  }

  return { text, refusal, takeFiles, takeText, clear };
}

/** @param {ReturnType<typeof useIntake>} props */
export function Intake({ text, refusal, takeFiles, takeText, clear }) {
  return html`
    <${FileField} label="Open either file, or both" multiple onChange=${takeFiles} />
    <${TextArea} label="Or paste either one" rows="2" value=${text} onChange=${takeText} />
    <${FailureNotice} failure=${refusal}><${Button} onPress=${clear}>Dismiss<//><//>
  `;
}

/**
 * @param {import("../event/documents.js").EventDocument | null} found
 * @param {string} subject
 */
function hold(found, subject) {
  if (!found) throw new Failure("invalid", `${subject} is neither an announcement nor a reveal.`);
  if (found.sort === "event") {
    const advice = "It was not sent anywhere. Keep it private, and open it under Event.";
    throw new Failure("invalid", `${subject} is the organiser’s own event file. ${advice}`);
  }
  if (found.sort === "announcement") heldAnnouncement.set(found.content);
  else heldReveal.set(found.content);
}
