import { useState } from "preact/hooks";
import { Button } from "../parts/buttons.js";
import { Dialog } from "../parts/dialog.js";
import { html } from "../parts/html.js";
import { SharedLink } from "../parts/sharing.js";

/** @param {{title: string, link: string, children?: Children}} props A button that shows a link and its QR code. */
export function Share({ title, link, children = "Share" }) {
  const [isOpen, setOpen] = useState(false);
  const dialog = html`
    <${Dialog} title=${title} onClose=${() => setOpen(false)}><${SharedLink} link=${link} title=${title} /><//>
  `;
  return html`<${Button} onPress=${() => setOpen(true)}>${children}<//>${isOpen && dialog}`;
}
