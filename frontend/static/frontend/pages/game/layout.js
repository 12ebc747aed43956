import { COLUMNS } from "../../board/rules/piles.js";
import { byId } from "../../lib/dom.js";
import { preferences } from "../../net/preferences.js";

/** @import { BoardView } from "../../board/view.js" */

/**
 * Lays the board out as the player prefers. An unassisted game highlights nothing, so it does not mark the next cards either.
 * @param {BoardView} view
 * @param {boolean} isUnassisted
 */
export function applyLayout(view, isUnassisted) {
  view.setOptions({
    isLeftHanded: preferences.left_handed,
    prefersFoot: preferences.cells_at_foot,
    prefersSides: preferences.large_print,
    marksNext: preferences.mark_next && !isUnassisted,
  });
}

/**
 * Keeps the dock and the messages off the cells and foundations, when those lie under or beside the columns.
 * @param {BoardView} view
 */
export function keepCellsClear(view) {
  view.root.addEventListener("fitted", () => {
    const { foot, isSideways, pitch } = view.geometry;
    const { style } = byId("table");
    style.setProperty("--foot", `${foot}px`);
    style.setProperty("--between-cells", isSideways && view.prefersSides ? `${COLUMNS.length * pitch}px` : "none");
  });
}
