// How every game is laid out, so that what to do next is always on the screen.
import { useEffect, useRef } from "preact/hooks";
import { html } from "../../parts/html.js";
import { FailureNotice, Notice } from "../../parts/notices.js";

/**
 * @param {object} props
 * @param {import("./connection.js").Connection} props.connection
 * @param {string} props.step Changes with what is to be done. No button lasts from one step to the next.
 * @param {string} props.headline
 * @param {Children} props.scene The map, or whatever stands for it.
 * @param {Children} [props.controls]
 * @param {Children} [props.bar] Stays at the foot of a phone's screen.
 * @param {Children} props.children What is only to be read, and the rest.
 */
export function Stage({ connection, step, headline, scene, controls, bar, children }) {
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const isFirstStep = useRef(true);
  useEffect(() => {
    const hasLostFocus = !isFirstStep.current && document.activeElement === document.body;
    const isOver = connection.session.value?.status === "finished";
    // One who only waits may be reading further down.
    const isWaiting = !bar && !controls && !isOver;
    if (hasLostFocus) heading.current?.focus({ preventScroll: isWaiting });
    isFirstStep.current = false;
  }, [step]);

  const refusal = connection.refusal.value;
  const isLost = connection.isLost.value;
  const foot = html`
    <div class="play-bar">
      ${isLost && html`<${Notice}>No connection. Trying again: nothing is lost.<//>`}
      <${FailureNotice} failure=${refusal} />
      ${bar && html`<div class="stack" key=${step}>${bar}</div>`}
    </div>
  `;
  return html`
    <div class="play-stage">
      <div class="play-scene stack">
        <h1 ref=${heading} tabindex="-1" aria-live="polite">${headline}</h1>
        ${scene}
      </div>
      <div class="play-side">
        ${controls && html`<div class="card" key=${step}>${controls}</div>`}
        ${(bar || refusal || isLost) && foot}
        ${children}
      </div>
    </div>
  `;
}

/** Brings the map back on the screen, for a preview that was chosen further down. */
export function showScene() {
  document.querySelector(".play-scene")?.scrollIntoView({ block: "nearest" });
}

/** Gives the keyboard somewhere to go on from, after a move that leaves the step as it was. */
export function focusHeadline() {
  const headline = /** @type {HTMLElement | null} */ (document.querySelector(".play-scene h1"));
  headline?.focus({ preventScroll: true });
}
