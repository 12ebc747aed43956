// This module tells a move that decides something from a shuffle, as games/solver/second_try.py does.

import { apply, cardsIn, isWon, sameCardsKey, sourcesOf } from "../../board/rules/piles.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/**
 * Returns whether a move decides nothing: it sends a safe card home, or one move takes it back.
 * @param {Rules} rules
 * @param {Board} before
 * @param {Board} after
 */
export function isShuffle(rules, before, after) {
  const settled = (/** @type {Board} */ board) => rules.autoPlay(board).reduce(apply, board);
  const [start, end] = [sameCardsKey(settled(before)), settled(after)];
  const nearby = [end, ...stepsAmongPiles(rules, end).map((step) => settled(apply(end, step)))];
  return !isWon(end) && nearby.some((board) => sameCardsKey(board) === start);
}

/**
 * @param {Rules} rules
 * @param {Board} board
 */
function stepsAmongPiles(rules, board) {
  const piles = sourcesOf(board);
  const moves = piles.flatMap((source) => {
    const counts = Array.from({ length: rules.topRun(cardsIn(board, source)) }, (_, index) => index + 1);
    return piles.flatMap((target) => counts.map((count) => ({ source, target, count })));
  });
  return moves.map((move) => rules.resolve(board, move)).filter((step) => "text" in step);
}
