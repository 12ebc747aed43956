import { COLUMNS, apply, cardsIn, cellsOf } from "../board/rules/piles.js";

/** @import { Rules } from "../board/rules/rules.js" */

/** A plan is a winning line that is remembered, so that hints stay on it while the player does. */
export class Plan {
  #moves;
  /** @type {Map<string, { board: Board, index: number }>} the position before each move, by its key */
  #positions = new Map();

  /**
   * @param {Rules} rules
   * @param {Board} board
   * @param {string[]} moves a line that is known to be legal
   */
  constructor(rules, board, moves) {
    this.#moves = moves;
    for (const [index, move] of moves.entries()) {
      this.#positions.set(keyOf(board), { board, index });
      board = apply(board, /** @type {Step} */ (rules.read(board, move)));
    }
  }

  /**
   * Returns what is left of the line if the board is on it, whichever cells and columns the player used.
   * @param {Board} board
   */
  restFrom(board) {
    const ours = this.#positions.get(keyOf(board));
    if (!ours) return null;
    const theirPiles = pilesByContent(board);
    const names = new Map(pilesByContent(ours.board).map((pile, index) => [pile, theirPiles[index]]));
    return this.#moves.slice(ours.index).map((move) => {
      const [source, target] = [...move].map((pile) => names.get(pile) ?? pile);
      return source + target + move.slice(2);
    });
  }
}

/**
 * Returns a text that is equal for two positions that differ only in which cell or column holds what.
 * @param {Board} board
 */
export function keyOf({ columns, cells }) {
  return [...columns.map((cards) => cards.join("")).sort(), ...[...cells].sort()].join();
}

/**
 * Lists the columns and then the cells, each sorted by their cards, so that two positions' equal piles line up.
 * @param {Board} board
 */
function pilesByContent(board) {
  const content = (/** @type {Pile} */ pile) => cardsIn(board, pile).join("");
  /** @type {(one: Pile, other: Pile) => number} */
  const byContent = (one, other) => Number(content(one) > content(other)) - Number(content(one) < content(other));
  return [[...COLUMNS], cellsOf(board)].flatMap((piles) => piles.sort(byContent));
}
