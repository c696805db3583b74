// Saving a board, passing it on, and its files.
import { useTask } from "../client/answers.js";
import { post } from "../client/api.js";
import { BoardFiles } from "../parts/board-files.js";
import { Button } from "../parts/buttons.js";
import { kept } from "../parts/device.js";
import { html } from "../parts/html.js";
import { Link } from "../parts/link.js";
import { FailureNotice } from "../parts/notices.js";
import { SharedLink } from "../parts/sharing.js";
import { address, linkTo } from "../shell/address.js";
import { remember } from "./loading.js";
import { recipeIn } from "./recipe.js";
import { amendStep, attached, isUnsaved } from "./steps.js";

/** @typedef {{title: string, day: string, to: import("../shell/address.js").Values}} Bookmark */

const bookmarks = kept("battlefield/boards", /** @type {Bookmark[]} */ ([]));

/** The address of the board, with nothing that came along with it. */
const cleanAddress = () => (address.value.board ? { board: address.value.board } : recipeIn(address.value));

/** @param {Bookmark["to"]} to */
const otherBookmarks = (to) => bookmarks.value.filter((each) => linkTo(each.to) !== linkTo(to));

/** @param {{painted: import("./loading.js").Painted, title: string}} props */
export function SharePanel({ painted, title }) {
  const { layout } = painted;
  const saveOnServer = () => post("/v1/boards", { body: { layout } });

  const saving = useTask([address.value, attached().step], async (signal) => {
    if (isUnsaved()) {
      const { id } = await saveOnServer();
      signal.throwIfAborted();
      amendStep({ board: id }, { edited: undefined, keep: undefined });
      remember(painted);
    }
    const to = cleanAddress();
    const words = [title, layout.seed, address.value.board && "edited"];
    const day = new Date().toLocaleDateString(undefined, { dateStyle: "medium" });
    bookmarks.set([{ title: words.filter(Boolean).join(", "), day, to }, ...otherBookmarks(to)]);
  });

  /** A sheet's QR code and a scene's picture need an address, so an edited board is saved first. */
  async function source() {
    const id = isUnsaved() ? (await saveOnServer()).id : address.value.board;
    return id ? { route: "/v1/boards/{id}", path: { id } } : { route: "/v1/layouts", query: recipeIn(address.value) };
  }

  const isBookmarked = otherBookmarks(cleanAddress()).length < bookmarks.value.length;
  return html`
    <section class="card" aria-label="Save and share">
      ${
        isUnsaved()
          ? html`
            <p>Your changes are only in this tab. Save the board to get a link to it.</p>
            <${Button} look="primary" onPress=${saving.run}>Save<//>
          `
          : html`
            <${Button} look="primary" disabled=${isBookmarked} onPress=${saving.run}>${isBookmarked ? "Saved in your boards" : "Save"}<//>
            <${SharedLink} link=${linkTo(cleanAddress())} title=${title} />
          `
      }
      <${FailureNotice} failure=${saving.failure} retry=${saving.run} />
    </section>
    <${Bookmarks} />
    <section class="card"><h2>Download</h2><${BoardFiles} source=${source} /></section>
  `;
}

function Bookmarks() {
  if (bookmarks.value.length === 0) return null;
  /** @param {Bookmark} bookmark */
  const item = ({ title, day, to }) => html`
    <li key=${linkTo(to)}>
      <span><${Link} to=${to}>${title}<//> <small>${day}</small></span>
      <${Button} look="quiet" aria-label="Forget ${title}" onPress=${() => bookmarks.set(otherBookmarks(to))}>Forget<//>
    </li>
  `;
  return html`<section class="card"><h2>Your boards</h2><ul class="battlefield-legend">${bookmarks.value.map(item)}</ul></section>`;
}
