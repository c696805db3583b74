import { effect } from "@preact/signals";
import { html } from "../parts/html.js";
import { Link } from "../parts/link.js";
import { address, attachment } from "./address.js";
import { viewAt, VIEWS } from "./views.js";

/** @type {Map<string, {to: import("./address.js").Values, attach: unknown}>} */
const lastShown = new Map();

effect(() => {
  lastShown.set(viewAt(address.value).id, { to: address.value, attach: attachment.value });
});

/** Another view's tab leads to what that view last showed. The current one leads to the view's start. */
export function Tabs() {
  const current = viewAt(address.value);
  const tabs = VIEWS.map((view) => {
    const start = { to: { view: view.id } };
    const startsAgain = view === current && !view.isOneScreen;
    const target = startsAgain ? start : (lastShown.get(view.id) ?? start);
    return html`<${Link} ...${target} aria-current=${view === current ? "page" : undefined}>${view.title}<//>`;
  });
  return html`<nav aria-label="Sections">${tabs}</nav>`;
}
