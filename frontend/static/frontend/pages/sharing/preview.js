// This module shows how the server reads the text so far, before any game is made.

import { counted, freeCells } from "../../board/names.js";
import { Rules } from "../../board/rules/rules.js";
import { BoardView } from "../../board/view.js";
import { byId, embedded, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { dealName } from "../game/game-names.js";

/** @typedef {{ deal: number | null, layout: Board, titles: string[], moves: number, status: Status, reading: string | null }} Preview */

const view = new BoardView(byId("board"), new Rules(embedded("rulebook")));

/** @param {Preview} preview */
function outcome({ status, moves }) {
  if (status === "won") return `It wins in ${counted(moves, "move")}.`;
  if (status === "abandoned") return `It was left unfinished after ${counted(moves, "move")}.`;
  const start = moves ? `After ${counted(moves, "move")} from this board,` : "No moves were given, and";
  return `${start} ${status === "blocked" ? "no card can move" : "the game is ready to play"}.`;
}

/** @param {Preview | null} preview */
export function showPreview(preview) {
  byId("preview").hidden = byId("understood").hidden = !preview;
  if (!preview) return;
  const { deal, layout, titles, reading } = preview;
  const name = `${dealName(deal)}, ${freeCells(layout.cells.length)}`;
  setText("preview-title", name);
  setText("understood", `${name}, ${counted(preview.moves, "move")}. See it below.`);
  setText("outcome", outcome(preview));
  setText("reading", reading ? `How it was read: ${reading}` : "");
  byId("titles").replaceChildren(...titles.map((title) => element("li", {}, element("bdi", {}, title))));
  byId("taken-as-titles").hidden = !titles.length;
  view.show(layout, { isJump: true });
}
