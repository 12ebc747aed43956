// This module describes the board in words, for players who cannot see it.

import { capitalised, pileName, runName, spotName } from "./names.js";
import { COLUMNS, HOME, cardsIn, isColumn, pilesOf, sourcesOf } from "./rules/piles.js";

/** @import { BoardView } from "./view.js" */

/**
 * @param {BoardView} view
 * @param {Pile} pile
 */
export function readPile({ rules, board }, pile) {
  const cards = cardsIn(board, pile).slice(isColumn(pile) ? 0 : -1);
  const names = cards.map((card) => rules.name(card)).join(", ");
  return `${capitalised(pileName(rules, pile))}: ${names || "empty"}.`;
}

/** @param {BoardView} view */
export function readRow(view) {
  const piles = view.row.map((pile) => readPile(view, pile)).join(" ");
  return view.board.cells.length ? piles : `No free cells. ${piles}`;
}

/**
 * @param {BoardView} view
 * @param {Card} card
 */
export function whereIs({ rules, board, spots }, card) {
  return `${capitalised(spotName(rules, board, /** @type {Spot} */ (spots.get(card))))}.`;
}

/**
 * @param {BoardView} view
 * @param {Map<Card, Spot>} before
 */
export function whatMoved({ rules, board }, before) {
  const sentences = pilesOf(board).flatMap((pile) => {
    const arrivals = cardsIn(board, pile).filter((card) => before.get(card)?.pile !== pile);
    return arrivals.length ? `${capitalised(runName(rules, arrivals))} to ${pileName(rules, pile)}.` : [];
  });
  return sentences.join(" ");
}

/**
 * Lists the moves home and onto cards. Empty places take any card, so they are named just once.
 * @param {BoardView} view
 */
export function whatCanMove({ rules, board }) {
  /** @param {Pile} pile */
  const isEmpty = (pile) => !cardsIn(board, pile).length;
  const sentences = [HOME, ...COLUMNS.filter((pile) => !isEmpty(pile))].flatMap((target) =>
    sourcesOf(board).flatMap((source) => {
      const step = rules.resolve(board, { source, target });
      if ("reason" in step) return [];
      const run = runName(rules, cardsIn(board, source).slice(-step.count));
      return `${capitalised(run)}, ${pileName(rules, source)} to ${pileName(rules, target)}.`;
    }),
  );
  const empty = sourcesOf(board).filter(isEmpty);
  if (empty.length) sentences.push(`Empty: ${empty.map((pile) => pileName(rules, pile)).join(", ")}.`);
  return sentences.join(" ") || "Nothing can move.";
}
