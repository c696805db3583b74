// A whole battlefield: its map first, and beside it the panels that choose, change, measure and share it.
import { useEffect, useState } from "preact/hooks";
import { thingWithId } from "../map/picking.js";
import { Button } from "../parts/buttons.js";
import { Segments } from "../parts/fields.js";
import { html } from "../parts/html.js";
import { address } from "../shell/address.js";
import { BoardPanel } from "./board-panel.js";
import { themeIn, useCatalogue } from "./catalogue.js";
import { useEditing } from "./editing.js";
import { useRecipeForm } from "./form.js";
import { useBoard } from "./loading.js";
import { MeasurePanel } from "./measure-panel.js";
import { useMeasuring } from "./measuring.js";
import { PiecesPanel } from "./pieces-panel.js";
import { recipeIn, recipeLike } from "./recipe.js";
import { Report, usePlay } from "./report.js";
import { SharePanel } from "./share-panel.js";
import { Stage } from "./stage.js";
import { canRedo, canUndo, isUnsaved, redo, undo } from "./steps.js";
import { Troubles } from "./troubles.js";

const PANELS = [
  { id: "board", name: "Board" },
  { id: "pieces", name: "Pieces" },
  { id: "measure", name: "Measure" },
  { id: "share", name: "Share" },
];

export function BattlefieldView() {
  const [panel, setPanel] = useState("board");
  const [chosenId, setChosenId] = useState(/** @type {string | null} */ (null));
  const board = useBoard();
  const layout = board.value?.layout;
  const recipe = address.value.board && layout ? recipeLike(layout) : recipeIn(address.value);
  const catalogue = useCatalogue(recipe);
  const form = useRecipeForm(recipe, themeIn(catalogue.value, recipe.theme), layout);
  const play = usePlay(layout);
  const editing = useEditing(layout, setChosenId);
  const measuring = useMeasuring(panel === "measure" ? layout : undefined);
  useUndoKeys();

  /** @param {string | null} id */
  function choose(id) {
    setChosenId(id);
    if (id) setPanel("pieces");
  }

  const theme = themeIn(catalogue.value, layout?.theme);
  const scenario = catalogue.value?.scenarios.find(({ id }) => id === layout?.scenario);
  const title = theme?.name ?? "Battlefield";
  const chosen = layout && thingWithId(layout, chosenId);
  const isOutOfDate = Boolean(layout) && (form.hasChanges || board.stale);
  const tools = html`
    <${Button} repeats disabled=${!canUndo()} onPress=${undo}>Undo<//>
    <${Button} repeats disabled=${!canRedo()} onPress=${redo}>Redo<//>
    ${isUnsaved() && html`<${Button} look="quiet" onPress=${() => setPanel("share")}>Not saved<//>`}
  `;

  return html`
    <div class="split">
      <div class="battlefield-stage ${isOutOfDate ? "outdated" : ""}">
        <div class="battlefield-title">
          <h1>${title} ${layout && html`<small>${layout.board.width} × ${layout.board.depth} in</small>`}</h1>
          <p class="battlefield-verdict" role="status">${editing.pending ? "Changing the board…" : headline(board, isOutOfDate, play)}</p>
        </div>
        <${Troubles} board=${board} catalogue=${catalogue} form=${form} />
        ${
          board.value &&
          html`
          <${Stage} painted=${board.value} isCurrent=${!board.stale} panel=${panel} chosen=${chosen} choose=${choose}
            editing=${editing} measuring=${measuring} tools=${tools} />
        `
        }
        ${!board.value && board.pending && html`<div class="battlefield-blank" />`}
      </div>
      <div class="stack">
        <${Segments} label="What to do" options=${PANELS} value=${panel} onChange=${setPanel} />
        ${(panel === "board" || !layout) && catalogue.value && html`<${BoardPanel} form=${form} catalogue=${catalogue.value} />`}
        ${
          layout &&
          html`
          <div class="stack ${board.stale ? "stale" : ""}" inert=${board.stale}>
            ${panel === "board" && html`<${Report} layout=${layout} play=${play} theme=${theme} scenario=${scenario} />`}
            ${panel === "pieces" && html`<${PiecesPanel} layout=${layout} editing=${editing} chosen=${chosen} choose=${choose} />`}
            ${panel === "measure" && html`<${MeasurePanel} measuring=${measuring} />`}
            ${panel === "share" && html`<${SharePanel} painted=${board.value} title=${title} />`}
          </div>
        `
        }
      </div>
    </div>
  `;
}

/** @type {(board: {pending: boolean}, isOutOfDate: boolean, play?: Api["Play"]) => string | undefined} */
function headline(board, isOutOfDate, play) {
  if (board.pending) return "Making the board…";
  if (isOutOfDate) return "Out of date: from before your change.";
  return play?.verdict === "Even." ? "Even: neither side is favoured." : play?.verdict;
}

function useUndoKeys() {
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function takeKey(event) {
      const isTyping = event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
      if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      if (event.shiftKey) redo();
      else undo();
    }
    addEventListener("keydown", takeKey);
    return () => removeEventListener("keydown", takeKey);
  }, []);
}
