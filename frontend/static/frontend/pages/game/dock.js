import { byId } from "../../lib/dom.js";

/** @import { BoardView } from "../../board/view.js" */

// On a phone held sideways, a longer column cannot be read above Curio's panel.
const LONGEST_ABOVE_PANEL = 12;
const LINK_MARGIN = 8;

/**
 * Keeps the columns and the passing messages clear of the dock, the strip of notices under the columns.
 * The columns also clear the connection's notice, which stays for as long as the device is offline.
 * @param {BoardView} view
 */
export function keepClearOfDock(view) {
  const dock = byId("dock");
  const link = byId("link");
  const table = byId("table");
  view.root.addEventListener("position", () => {
    table.classList.toggle("long-column", view.board.columns.some((cards) => cards.length > LONGEST_ABOVE_PANEL));
  });
  const observer = new ResizeObserver(() => {
    const isBeside = dock.offsetLeft >= view.root.offsetWidth;
    const height = isBeside ? 0 : dock.offsetHeight;
    // The property is not set on `#table`, where every card would inherit it and be styled again.
    byId("messages").style.setProperty("--dock-height", `${height}px`);
    // On a phone held sideways, and over the banner, the connection's notice is at the top.
    const isLinkBelow = byId("messages").offsetTop > 0;
    view.reserve(height + (isLinkBelow && link.offsetHeight ? link.offsetHeight + LINK_MARGIN : 0));
  });
  for (const part of [dock, link]) observer.observe(part);
}
