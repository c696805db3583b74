// What a view says about its own state.
import { useEffect, useRef } from "preact/hooks";
import { Button } from "./buttons.js";
import { html } from "./html.js";

const MOST_SENTENCES = 5;

/** @param {{tone?: "note" | "good" | "bad", children: Children}} props */
export function Notice({ tone = "note", children }) {
  return html`<div class="notice ${tone}" role=${tone === "bad" ? "alert" : "status"}>${children}</div>`;
}

/**
 * A failure, if there is one, brought into view. Where asking again may help, it offers `retry`.
 * @param {{failure?: import("../client/failure.js").Failure, retry?: () => unknown, children?: Children}} props
 */
export function FailureNotice({ failure, retry, children }) {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    element.current?.scrollIntoView({ block: "nearest" });
  }, [failure]);
  if (!failure) return null;
  const untold = failure.sentences.length - MOST_SENTENCES;
  return html`
    <div class="notice bad" role="alert" ref=${element}>
      ${failure.sentences.slice(0, MOST_SENTENCES).map((sentence) => html`<p>${sentence}</p>`)}
      ${untold > 0 && html`<p>And ${untold} more.</p>`}
      ${retry && failure.isPassing && html`<${Button} onPress=${retry}>Try again<//>`}
      ${children}
    </div>
  `;
}

/** @param {{children?: Children}} props */
export const Loading = ({ children = "Loading…" }) => html`<p class="loading" role="status">${children}</p>`;

/**
 * An answer's failure, and its value as `children` draws it. A stale value is marked, and cannot be used.
 * @template Value
 * @param {{answer: import("../client/answers.js").Answer<Value>, children: (value: Value) => Children}} props
 */
export function Answered({ answer: { value, stale, pending, failure, run }, children }) {
  const hasValue = value !== undefined;
  return html`
    <${FailureNotice} failure=${failure} retry=${run} />
    ${pending && !hasValue && html`<${Loading} />`}
    ${stale && !pending && html`<${Notice}>Out of date: this is from before your last change.<//>`}
    ${hasValue && html`<div class="stack ${stale ? "stale" : ""}" inert=${stale}>${children(value)}</div>`}
  `;
}

/** @param {{label: string, done: number, total: number}} props */
export function Progress({ label, done, total }) {
  return html`<label class="field">${label}<progress value=${done} max=${total} /></label>`;
}
