import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./buttons.js";
import { html } from "./html.js";

/**
 * Lies over the page for as long as it is drawn. Escape and its own button call `onClose`.
 * @param {{title: string, closeLabel?: string, onClose: () => void, children: Children}} props
 */
export function Dialog({ title, closeLabel = "Close", onClose, children }) {
  const element = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const id = useId();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing, unlike removing, gives the focus back to what opened it.
    return () => dialog?.close();
  }, []);
  return html`
    <dialog ref=${element} aria-labelledby=${id} onCancel=${onClose}>
      <div class="stack">
        <div class="row spread">
          <h2 id=${id}>${title}</h2>
          <${Button} look="quiet" onPress=${onClose}>${closeLabel}<//>
        </div>
        ${children}
      </div>
    </dialog>
  `;
}
