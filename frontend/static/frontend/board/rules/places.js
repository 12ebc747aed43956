// This module is the rule of thumb behind one-tap play. It looks at the position alone, and never asks the solver.

import { COLUMNS, HOME, cardsIn, cellsOf, isColumn, tailAt } from "./piles.js";

/** @import { Rules } from "./rules.js" */

/**
 * Lists the moves of the card at a spot, with those on it, likeliest first. Of several empty cells or columns it lists one.
 * @param {Rules} rules
 * @param {Board} board
 * @param {Spot} spot
 * @returns {Step[]}
 */
export function placesFor(rules, board, spot) {
  const { home, onCards, withRun, column, cell } = placesByKind(rules, board, spot);
  const isKing = tailAt(board, spot)[0][0] === "K";
  return [...home, ...onCards, ...(isKing ? [...column, ...cell] : [...cell, ...column]), ...withRun];
}

/**
 * Returns the move if there is only one sensible place, for a game in which nothing can be undone.
 * A foundation or a card is more sensible than an empty place, and a card that is no longer needed belongs at home.
 * @param {Rules} rules
 * @param {Board} board
 * @param {Spot} spot
 * @returns {Step | undefined}
 */
export function onlyPlaceFor(rules, board, spot) {
  const { home, onCards, withRun, column, cell } = placesByKind(rules, board, spot);
  if (home.length && rules.isSafe(board, tailAt(board, spot)[0])) return home[0];
  const building = [...home, ...onCards];
  const sensible = building.length ? building : [...withRun, ...column, ...cell];
  return sensible.length === 1 ? sensible[0] : undefined;
}

/**
 * @param {Rules} rules
 * @param {Board} board
 * @param {Spot} spot
 */
function placesByKind(rules, board, spot) {
  const source = spot.pile;
  const count = tailAt(board, spot).length;
  const isEmpty = (/** @type {Pile} */ pile) => !cardsIn(board, pile).length;
  const filled = COLUMNS.filter((pile) => !isEmpty(pile));
  /** @param {Move[]} moves */
  const legal = (moves) => moves.map((move) => rules.resolve(board, move)).filter((step) => "text" in step);
  /** @param {Pile[]} targets */
  const to = (targets) => legal(targets.map((target) => ({ source, target, count })));
  return {
    home: to([HOME]),
    onCards: to(filled),
    // These take the exposed card along with a longer tail of its run.
    withRun: count > 1 ? [] : legal(filled.map((target) => ({ source, target }))).filter((step) => step.count > 1),
    column: isColumn(source) && spot.index === 0 ? [] : to(COLUMNS.filter(isEmpty)).slice(0, 1),
    cell: isColumn(source) ? to(cellsOf(board)).slice(0, 1) : [],
  };
}
