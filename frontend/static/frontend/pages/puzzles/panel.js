import { byId, setText } from "../../lib/dom.js";

/**
 * Writes the panel under the board.
 * @param {PanelWords} words
 */
export function showPanel({ mood, title, text }) {
  byId("puzzle-panel").dataset.mood = mood;
  byId("puzzle-title").querySelector("use")?.setAttribute("href", `#icon-${mood}`);
  setText("puzzle-verdict", title);
  setText("puzzle-text", text);
}
