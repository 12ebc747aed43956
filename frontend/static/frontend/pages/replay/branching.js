import { SUITS, RANKS, isColumn } from "../../board/rules/piles.js";
import { make } from "../../net/api.js";
import { pathTo } from "./recording.js";

/**
 * Starts a new, unranked game at this position, and goes to it.
 * @param {FullState} state
 * @param {Ply} ply
 */
export async function playFrom({ id, version, deal, layout }, ply) {
  const game = ply.isOnLine
    ? await make(`games/${id}/branch`, { moves: ply.depth, version })
    : await make("imports", {
        ...(deal ? { deal } : { board: boardText(layout) }),
        cells: layout.cells.length,
        solution: pathTo(ply).flatMap(({ step }) => (step ? spelledOut(step) : [])).join(" "),
      });
  location.assign(`/games/${game.id}`);
}

/**
 * Writes a move with its count of cards, so that it reads the same under every convention.
 * @param {Step} step
 */
function spelledOut({ source, target, count }) {
  return source + target + (isColumn(source) && isColumn(target) ? `v${count.toString(16)}` : "");
}

/** @param {Board} board */
function boardText({ columns, cells, foundations }) {
  return [
    `Foundations: ${SUITS.map((suit) => `${suit}-${RANKS[foundations[suit] - 1] ?? 0}`).join(" ")}`,
    `Freecells: ${cells.map((card) => card ?? "-").join(" ")}`,
    ...columns.map((cards) => `: ${cards.join(" ")}`),
  ].join("\n");
}
