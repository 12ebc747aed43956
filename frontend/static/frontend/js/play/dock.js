import { byId } from "./dom.js";

/** @import { BoardView } from "../board/view.js" */

/**
 * Keep the columns and the passing messages clear of whatever stands at the foot of the table.
 * @param {BoardView} view
 */
export function keepClearOfDock(view) {
  const dock = byId("dock");
  new ResizeObserver(() => {
    byId("table").style.setProperty("--dock-height", `${dock.offsetHeight}px`);
    view.reserve(dock.offsetHeight);
  }).observe(dock);
}
