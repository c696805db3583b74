// Handing a link or some text to someone else.
import { useState } from "preact/hooks";
import { isReachable } from "../client/api.js";
import { Failure } from "../client/failure.js";
import { Button } from "./buttons.js";
import { TextField } from "./fields.js";
import { html } from "./html.js";
import { QrCode } from "./qr.js";

const SECONDS_CONFIRMED = 2;

/** @param {string} text */
function copy(text) {
  // `navigator.clipboard` needs HTTPS, which a club's laptop does not have.
  /** @param {ClipboardEvent} event */
  function supply(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  document.addEventListener("copy", supply, { once: true });
  return document.execCommand("copy") ? Promise.resolve() : Promise.reject(new Error("Not allowed"));
}

/** @param {{text: string, onCopied?: () => void, children?: Children}} props */
export function CopyButton({ text, onCopied, children = "Copy" }) {
  const [copied, setCopied] = useState(false);
  async function press() {
    await copy(text).catch(() => {
      throw new Failure("invalid", "This browser does not let the page copy. Select the text, and copy it yourself.");
    });
    onCopied?.();
    setCopied(true);
    setTimeout(() => setCopied(false), 1000 * SECONDS_CONFIRMED);
  }
  return html`<${Button} onPress=${press} aria-live="polite">${copied ? "Copied" : children}<//>`;
}

/** @param {{link: string, title?: string}} props Where the device cannot share, there is no button. */
export function ShareButton({ link, title = "Tabletopo" }) {
  if (!navigator.share) return null;
  return html`<${Button} onPress=${() => navigator.share({ title, url: link })}>Share…<//>`;
}

/** @param {{link: string, label?: string, title?: string}} props A link as a QR code and as text, to copy or share. */
export function SharedLink({ link, label = "Link", title }) {
  const url = new URL(link, location.origin).href;
  const selectAll = (/** @type {{currentTarget: HTMLInputElement}} */ event) => event.currentTarget.select();
  const hint = isReachable
    ? undefined
    : "Other devices cannot reach this address. Serve with --host 0.0.0.0, and open this page by the machine’s own address.";
  return html`
    <div class="stack">
      <${QrCode} link=${url} />
      <${TextField} label=${label} hint=${hint} value=${url} readonly onFocus=${selectAll} />
      <div class="row fill">
        <${CopyButton} text=${url}>Copy link<//>
        <${ShareButton} link=${url} title=${title} />
      </div>
    </div>
  `;
}
