// What surrounds every view.
import { useEffect, useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { useAnswer } from "../client/answers.js";
import { Button } from "../parts/buttons.js";
import { html } from "../parts/html.js";
import { Loading, Notice } from "../parts/notices.js";
import { Toasts } from "../parts/toasts.js";
import { address } from "./address.js";
import { Tabs } from "./tabs.js";
import { viewAt } from "./views.js";

export function App() {
  const view = viewAt(address.value);
  useEffect(() => {
    document.title = `${view.title} · Tabletopo`;
  }, [view]);
  return html`
    <header>
      <a class="brand" href="/" aria-label="Tabletopo">
        <img src="/static/icon.svg" alt="" width="28" height="28" /><span>Tabletopo</span>
      </a>
      <${Tabs} />
    </header>
    <main><${Shown} key=${view.id} view=${view} /></main>
    <footer>
      <p><a href="/docs">REST API</a> · <a href="/graphql">GraphQL</a></p>
      <p>An unofficial tool. The games belong to their publishers.</p>
    </footer>
    <${Toasts} />
  `;
}

/** @param {{view: import("./views.js").View}} props */
function Shown({ view }) {
  const [crash] = useErrorBoundary((error) => reportError(error));
  const loaded = useAnswer(view.id, () => view.load().catch(() => null));
  if (crash) return html`<${Reload}>This page has met a fault of its own.<//>`;
  if (loaded.pending) return html`<${Loading} />`;
  return loaded.value ? html`<${loaded.value} />` : html`<${Unfetched} />`;
}

/** A browser does not ask twice for a module that it could not fetch, so only a reload helps. */
function Unfetched() {
  useLayoutEffect(() => {
    addEventListener("online", reload);
    return () => removeEventListener("online", reload);
  }, []);
  return html`<${Reload}>This part of the page could not be fetched. Check your connection.<//>`;
}

const reload = () => location.reload();

/** @param {{children: Children}} props */
function Reload({ children }) {
  return html`
    <${Notice} tone="bad">
      <p>${children}</p>
      <${Button} onPress=${reload}>Load it again<//>
    <//>
  `;
}
