import { COLUMNS, HOME, cardsIn, cellsOf, sourcesOf } from "../../board/rules/piles.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/**
 * Returns a position's shape: a key shared by positions that differ only in which cell or column holds what.
 * @param {Board} board
 */
export const shapeOf = ({ columns, cells }) => `${columns.map(String).sort().join("/")}|${cells.filter(Boolean).sort()}`;

/**
 * @param {Board} board
 * @param {Step} step
 */
export const movedBy = (board, { source, count }) => cardsIn(board, source).slice(-count);

/** @param {Board} board */
export const emptyCells = (board) => board.cells.filter((card) => !card).length;

/** @param {Board} board */
export const emptyColumns = (board) => board.columns.filter((cards) => !cards.length).length;

/** @param {Board} board */
export const cardsHome = (board) => Object.values(board.foundations).reduce((sum, height) => sum + height);

/**
 * Returns the legal moves. The first empty cell and the first empty column stand for the others.
 * @param {Rules} rules
 * @param {Board} board
 */
export function stepsOf(rules, board) {
  /** @param {string} pile */
  const isEmpty = (pile) => !cardsIn(board, pile).length;
  const spaces = [cellsOf(board), COLUMNS].flatMap((piles) => piles.find(isEmpty) ?? []);
  return sourcesOf(board).flatMap((source) => {
    const cards = cardsIn(board, source);
    const run = cards.slice(cards.length - rules.topRun(cards)).reverse();
    return run
      .flatMap((card, index) => {
        const fitting = COLUMNS.filter((pile) => rules.book.cards[card].stacks_on.includes(cardsIn(board, pile).at(-1) ?? ""));
        return [HOME, ...fitting, ...spaces].map((target) => rules.resolve(board, { source, target, count: index + 1 }));
      })
      .filter((step) => "text" in step);
  });
}
