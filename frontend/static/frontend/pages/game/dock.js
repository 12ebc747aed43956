import { byId } from "../../lib/dom.js";

/** @import { BoardView } from "../../board/view.js" */

// On a phone held sideways, a longer column cannot be read above Curio's panel.
const LONGEST_ABOVE_PANEL = 12;

/**
 * Keeps the columns and the passing messages clear of the dock, the strip of notices under the columns.
 * @param {BoardView} view
 */
export function keepClearOfDock(view) {
  const dock = byId("dock");
  const table = byId("table");
  view.root.addEventListener("position", () => {
    table.classList.toggle("long-column", view.board.columns.some((cards) => cards.length > LONGEST_ABOVE_PANEL));
  });
  new ResizeObserver(() => {
    const isBeside = dock.offsetLeft >= view.root.offsetWidth;
    const height = isBeside ? 0 : dock.offsetHeight;
    // The property is not set on `#table`, where every card would inherit it and be styled again.
    byId("messages").style.setProperty("--dock-height", `${height}px`);
    view.reserve(height);
  }).observe(dock);
}
