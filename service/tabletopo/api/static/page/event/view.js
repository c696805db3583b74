// Where an organiser runs an event: the list of this device's events, or one event's settings or files.
import { useEffect, useRef } from "preact/hooks";
import { html } from "../parts/html.js";
import { Link } from "../parts/link.js";
import { Notice } from "../parts/notices.js";
import { address } from "../shell/address.js";
import { Files } from "./files.js";
import { SettingsForm } from "./form.js";
import { Start } from "./start.js";
import { addressOf, isStored, keptEvent } from "./store.js";

export function EventView() {
  const { event: id, step } = address.value;
  const kept = id ? keptEvent(id) : undefined;
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    // The button that led here is gone, so the keyboard and a screen reader carry on from the heading.
    if (document.activeElement === document.body) element.current?.querySelector("h1")?.focus({ preventScroll: true });
  }, [id, step]);
  return html`
    <div class="event-view narrow stack" ref=${element}>
      ${!isStored.value && html`<${Notice} tone="bad">This browser will not keep your event. Save its event file before you leave.<//>`}
      ${id && !kept && html`<${Notice}>That event is not on this device. Open its event file here.<//>`}
      ${kept ? html`<${OneEvent} key=${id} kept=${kept} step=${step} />` : html`<${Start} />`}
    </div>
  `;
}

/** @param {{kept: import("./store.js").KeptEvent, step?: string}} props */
function OneEvent({ kept, step }) {
  const shown = kept.planned && step !== "settings" ? "files" : "settings";
  /**
   * @param {"settings" | "files"} target
   * @param {string} label
   */
  const link = (target, label) =>
    html`<${Link} to=${addressOf(kept.id, target)} aria-current=${target === shown ? "step" : undefined}>${label}<//>`;
  return html`
    <nav class="event-steps" aria-label="This event">
      <${Link} to=${{ view: "tournament" }}>All events<//>
      ${link("settings", "Settings")}
      ${kept.planned && link("files", "Publish and print")}
    </nav>
    <${shown === "files" ? Files : SettingsForm} kept=${kept} />
  `;
}
