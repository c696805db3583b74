// Buttons and forms on which a double tap does one thing.
import { useRef, useState } from "preact/hooks";
import { asFailure, wasDropped } from "../client/failure.js";
import { html } from "./html.js";
import { toast } from "./toasts.js";

const DOUBLE_TAP_MILLISECONDS = 450;
const DOUBLE_TAP_PIXELS = 30;

// All buttons share it, since a first tap may put another button under the finger.
let lastTap = { time: -Infinity, x: 0, y: 0 };

/** @param {MouseEvent} event */
function isSecondTap({ detail, timeStamp, clientX, clientY }) {
  const isByKeyboard = detail === 0;
  if (isByKeyboard) return false;
  const isSoon = timeStamp - lastTap.time < DOUBLE_TAP_MILLISECONDS;
  const isNear = Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < DOUBLE_TAP_PIXELS;
  if (isSoon && isNear) return true;
  lastTap = { time: timeStamp, x: clientX, y: clientY };
  return false;
}

/**
 * Runs an action unless it is under way, and shows what it throws.
 * @param {(() => unknown) | undefined} action
 * @returns {[boolean, () => Promise<void>]}
 */
function useOneAtATime(action) {
  const isUnderWay = useRef(false);
  const [busy, setBusy] = useState(false);
  async function run() {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    setBusy(true);
    try {
      await action?.();
    } catch (error) {
      if (!wasDropped(error)) toast(asFailure(error).message, "bad");
    } finally {
      isUnderWay.current = false;
      setBusy(false);
    }
  }
  return [busy, run];
}

/**
 * @param {object} props
 * @param {() => unknown} [props.onPress] If it gives a promise, the button is busy until that settles.
 * @param {"primary" | "quiet" | "danger"} [props.look]
 * @param {"button" | "submit"} [props.type]
 * @param {boolean} [props.repeats] Quick taps are each meant, as on a counter.
 * @param {boolean} [props.disabled] It keeps the keyboard's focus, which a disabled element would lose.
 * @param {string} [props.class]
 * @param {Children} props.children
 */
export function Button({ onPress, look, type = "button", repeats, disabled, class: more, children, ...attributes }) {
  const [busy, run] = useOneAtATime(onPress);
  /** @param {MouseEvent} event */
  function press(event) {
    if (disabled || (!repeats && isSecondTap(event))) event.preventDefault();
    else run();
  }
  const classes = [look, more, busy && "busy"].filter(Boolean).join(" ");
  return html`
    <button type=${type} class=${classes} aria-disabled=${disabled || busy || undefined} onClick=${press} ...${attributes}>
      ${children}
    </button>
  `;
}

/** @param {{onSubmit: () => unknown, children: Children}} props */
export function Form({ onSubmit, children, ...attributes }) {
  const [busy, run] = useOneAtATime(onSubmit);
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    run();
  }
  return html`<form onSubmit=${submit} data-busy=${busy || undefined} ...${attributes}>${children}</form>`;
}
