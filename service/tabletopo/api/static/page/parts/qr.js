import { useMemo } from "preact/hooks";
import qrcode from "qrcode-generator";
import { html } from "./html.js";

const QUIET_MODULES = 4;
const MOST_CHARACTERS = 1200;

/** @param {{link: string, label?: string}} props A link too long to scan from a screen gets no code. */
export function QrCode({ link, label = "QR code of the link" }) {
  const drawing = useMemo(() => draw(new URL(link, location.origin).href), [link]);
  if (!drawing) return null;
  const side = drawing.size + 2 * QUIET_MODULES;
  return html`
    <svg class="qr" role="img" aria-label=${label} viewBox="${-QUIET_MODULES} ${-QUIET_MODULES} ${side} ${side}">
      <path d=${drawing.path} />
    </svg>
  `;
}

/** @param {string} url */
function draw(url) {
  if (url.length > MOST_CHARACTERS) return null;
  const code = qrcode(0, "L");
  code.addData(url);
  code.make();
  const size = code.getModuleCount();
  let path = "";
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      if (code.isDark(y, x)) path += `M${x},${y}h1v1h-1z`;
    }
  }
  return { size, path };
}
