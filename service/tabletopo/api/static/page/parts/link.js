import { go, linkTo } from "../shell/address.js";
import { html } from "./html.js";

/**
 * A link within the page, which is followed without loading the page again.
 * @param {{to: import("../shell/address.js").Values, attach?: unknown, children: Children}} props
 */
export function Link({ to, attach, children, ...attributes }) {
  /** @param {MouseEvent} event */
  function follow(event) {
    const wantsAnotherWindow = event.ctrlKey || event.metaKey || event.shiftKey;
    if (wantsAnotherWindow) return;
    event.preventDefault();
    go(to, { attach });
    scrollTo(0, 0);
  }
  return html`<a href=${linkTo(to)} onClick=${follow} ...${attributes}>${children}</a>`;
}
