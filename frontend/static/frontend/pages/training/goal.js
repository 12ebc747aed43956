// This module works out what a position still lacks of a lesson's goal.

import { RANKS, SUITS } from "../../board/rules/piles.js";
import { cardsHome, emptyCells, emptyColumns } from "./positions.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/**
 * @param {Board} board
 * @param {Card} card
 */
export const isHome = (board, card) => RANKS.indexOf(card[0]) < board.foundations[card[1]];

/**
 * Returns the cards that lie on a card, nearest first.
 * @param {Board} board
 * @param {Card} card
 */
export function cardsOn(board, card) {
  const column = board.columns.find((cards) => cards.includes(card)) ?? [];
  return column.slice(column.indexOf(card) + 1);
}

/**
 * Returns the cards that have yet to go home, each suit in order.
 * @param {Goal} goal
 * @param {Board} board
 */
export const cardsToSend = ({ home }, board) =>
  home.flatMap(([rank, suit]) => RANKS.slice(board.foundations[suit], RANKS.indexOf(rank) + 1).map((each) => each + suit));

/**
 * @param {Goal} goal
 * @param {Board} board
 */
export const pairsToStack = ({ stacked }, board) => stacked.filter(([card, under]) => cardsOn(board, under)[0] !== card);

/**
 * Finds a pair of the goal's that no move can stack any more, because one card is home or they do not fit.
 * @param {Rules} rules
 * @param {Goal} goal
 * @param {Board} board
 */
export const spoiltPair = (rules, goal, board) =>
  pairsToStack(goal, board).find(
    ([card, under]) => isHome(board, card) || isHome(board, under) || !rules.book.cards[card].stacks_on.includes(under),
  );

/**
 * Returns whether more cells are filled than the task allows at any time.
 * @param {Goal} goal
 * @param {Board} board
 */
export const isOverspent = (goal, board) => emptyCells(board) < goal.spare_cells;

/**
 * Estimates the moves still needed. The estimate is 0 only at the goal.
 * @param {Goal} goal
 * @param {Board} board
 */
export function workLeft(goal, board) {
  const [sent, pairs] = [cardsToSend(goal, board), pairsToStack(goal, board)];
  const inTheWay = new Set([...sent, ...pairs.flat()].flatMap((card) => cardsOn(board, card)));
  const cells = Math.max(0, Math.max(goal.empty_cells, goal.spare_cells) - emptyCells(board));
  const lengths = board.columns.map((cards) => cards.length).sort((one, other) => one - other);
  const toClear = emptyColumns(board) < goal.empty_columns ? lengths[goal.empty_columns - 1] : 0;
  const toSendAny = cardsHome(board) < goal.cards_home ? 1 + leastCover(board) : 0;
  return sent.length + pairs.length + inTheWay.size + cells + toClear + toSendAny;
}

/**
 * Returns how many cards lie on the least covered card that a foundation needs next.
 * @param {Board} board
 */
function leastCover(board) {
  const unfinished = SUITS.filter((suit) => board.foundations[suit] < RANKS.length);
  return Math.min(...unfinished.map((suit) => cardsOn(board, RANKS[board.foundations[suit]] + suit).length));
}

/**
 * @param {Goal} goal
 * @param {Board} board
 */
export const isReached = (goal, board) => workLeft(goal, board) === 0;
