import { SUITS, spotsOf } from "../js/rules/piles.js";

/**
 * @param {Goal} goal
 * @param {Board} board
 */
export function isReached({ home, stacked, empty_cells }, board) {
  const spots = spotsOf(board);
  /** @param {[Card, Card]} pair */
  const isStacked = ([card, under]) => board.columns.some((cards) => cards.join().includes(`${under},${card}`));
  return (
    home.every((card) => SUITS.includes(spots.get(card)?.pile ?? "")) &&
    stacked.every(isStacked) &&
    board.cells.filter((card) => !card).length >= empty_cells
  );
}
