import { useState } from "preact/hooks";
import { Button } from "../../parts/buttons.js";
import { Dialog } from "../../parts/dialog.js";
import { html } from "../../parts/html.js";

/**
 * A button that asks before it does what is hard to take back. Its children say what will happen.
 * @param {{label: string, question: string, yes: string, onYes: () => unknown, children: Children}} props
 */
export function AskingButton({ label, question, yes, onYes, children, ...attributes }) {
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  function agree() {
    close();
    return onYes();
  }
  const dialog = html`
    <${Dialog} title=${question} closeLabel="Cancel" onClose=${close}>
      <p>${children}</p>
      <${Button} look="primary" onPress=${agree}>${yes}<//>
    <//>
  `;
  return html`<${Button} onPress=${() => setAsking(true)} ...${attributes}>${label}<//>${isAsking && dialog}`;
}
