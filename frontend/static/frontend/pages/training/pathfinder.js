import { apply } from "../../board/rules/piles.js";
import { isOverspent, spoiltPair, workLeft } from "./goal.js";
import { shapeOf, stepsOf } from "./positions.js";

/** @import { Rules } from "../../board/rules/rules.js" */

// The search expands few enough positions that a phone shows no noticeable wait.
const MOST_EXPANDED = 100;

/** @typedef {{ board: Board, moves: number, promise: number, before?: Visit }} Visit */

/**
 * Searches for a short way to the goal, trying first the positions that have the least work left.
 * @param {Rules} rules
 * @param {Goal} goal
 * @param {Board} from
 * @param {Set<string>} shunned shapes that the way must not pass through
 * @returns {Board[]} the positions along it, both ends included, or none if no way was found
 */
export function findWay(rules, goal, from, shunned) {
  /** @type {Visit[]} */
  const waiting = [{ board: from, moves: 0, promise: 0 }];
  const seen = new Set([...shunned, shapeOf(from)]);
  for (let expanded = 0; waiting.length && expanded < MOST_EXPANDED; expanded += 1) {
    const [before] = waiting.sort((one, other) => other.promise - one.promise).splice(0, 1);
    for (const step of stepsOf(rules, before.board)) {
      const board = apply(before.board, step);
      const shape = shapeOf(board);
      if (seen.has(shape) || spoiltPair(rules, goal, board) || isOverspent(goal, board)) continue;
      seen.add(shape);
      const [moves, work] = [before.moves + 1, workLeft(goal, board)];
      if (!work) return [...boardsUpTo(before), board];
      waiting.push({ board, moves, promise: -(moves + 2 * work), before });
    }
  }
  return [];
}

/**
 * @param {Visit} [visit]
 * @returns {Board[]}
 */
const boardsUpTo = (visit) => (visit ? [...boardsUpTo(visit.before), visit.board] : []);
