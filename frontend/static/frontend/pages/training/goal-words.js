import { counted } from "../../board/names.js";
import { cardsOn, cardsToSend, isHome, pairsToStack } from "./goal.js";
import { cardsHome, emptyCells, emptyColumns } from "./positions.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/**
 * Returns a sentence about the next thing that the goal needs in this position.
 * @param {Rules} rules
 * @param {Goal} goal one that is neither reached nor spoilt
 * @param {Board} board
 */
export function whatIsLeft(rules, goal, board) {
  /** @param {Card} card */
  const cover = (card) => cardsOn(board, card).length;
  const [pair] = pairsToStack(goal, board);
  if (pair) return `The ${rules.name(pair[0])} is not on the ${rules.name(pair[1])} yet.`;
  const [next] = cardsToSend(goal, board)
    .filter((card, index, all) => all[index - 1]?.[1] !== card[1])
    .sort((one, other) => cover(one) - cover(other));
  if (next) return `The ${rules.name(next)} is ${cover(next) ? `under ${counted(cover(next), "card")}` : "free to go home"}.`;
  if (cardsHome(board) < goal.cards_home) return `You have ${counted(goal.cards_home - cardsHome(board), "card")} left to send home.`;
  if (emptyColumns(board) < goal.empty_columns) return `You have ${counted(goal.empty_columns - emptyColumns(board), "column")} left to empty.`;
  return `You have ${counted(goal.empty_cells - emptyCells(board), "cell")} left to empty.`;
}

/**
 * Says why the task cannot be finished without Undo.
 * @param {Rules} rules
 * @param {[Card, Card]} pair
 * @param {Board} board
 */
export function whySpoilt(rules, [card, under], board) {
  const gone = [card, under].find((each) => isHome(board, each));
  if (gone) return `The ${rules.name(gone)} is home, but the task needs it in a column. Only Undo brings it back.`;
  return `The ${rules.name(card)} is not on the ${rules.name(under)}, where the task needs it. Only Undo puts it back.`;
}
