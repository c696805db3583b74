// Short messages at the top of the screen, wherever the page is scrolled to.
import { signal } from "@preact/signals";
import { delay } from "../client/exchange.js";
import { html } from "./html.js";

const SECONDS_SHOWN = { good: 3, note: 7, bad: 10 };

const latest = signal(/** @type {{text: string, tone: keyof SECONDS_SHOWN} | null} */ (null));

/**
 * @param {string} text
 * @param {keyof SECONDS_SHOWN} [tone]
 */
export function toast(text, tone = "good") {
  const shown = { text, tone };
  latest.value = shown;
  setTimeout(() => {
    if (latest.value === shown) latest.value = null;
  }, 1000 * SECONDS_SHOWN[tone]);
}

export function dismissToast() {
  latest.value = null;
}

export function Toasts() {
  const shown = latest.value;
  return html`
    <div class="toasts" aria-live="polite">
      ${delay.value && html`<p class="toast">${delay.value}</p>`}
      ${shown && html`<p class="toast ${shown.tone}">${shown.text}</p>`}
    </div>
  `;
}
