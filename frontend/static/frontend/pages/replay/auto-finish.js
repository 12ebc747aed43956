import { HOME, apply, sourcesOf } from "../../board/rules/piles.js";
import { isWon } from "./analysis-line.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/**
 * Returns the rest of the game if moves to the foundations alone win it, and otherwise nothing.
 * @param {Rules} rules
 * @param {Board} board
 */
export function autoFinish(rules, board) {
  const steps = [];
  for (;;) {
    const step = sourcesOf(board).map((source) => rules.resolve(board, { source, target: HOME })).find((each) => "text" in each);
    if (!step) return isWon(board) ? steps : [];
    steps.push(step);
    board = apply(board, step);
  }
}
