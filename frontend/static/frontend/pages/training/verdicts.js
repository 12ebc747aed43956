import { shapeOf } from "./positions.js";

/** The budget is in steps and not in seconds, so that every device gives a position the same verdict. */
const BUDGET = { steps: 2_000_000, shortening: 0, seconds: 0 };

/** @typedef {SolverOutcome["verdict"] | "failed"} Verdict "failed" means that the solver did not start */
/** @typedef {(board: Board, budget: SolverBudget) => Promise<SolverOutcome>} Solve */

/** This class remembers whether each position that a lesson has met can still be won. */
export class Verdicts {
  /** @type {Map<string, Verdict>} */
  #byShape = new Map();
  #solve;

  /** @param {Solve} solve */
  constructor(solve) {
    this.#solve = solve;
  }

  /**
   * @param {Board} board
   * @returns {Verdict | undefined} nothing until the position has been judged
   */
  of(board) {
    return this.#byShape.get(shapeOf(board));
  }

  /** @param {Board} board */
  markWinnable(board) {
    this.#byShape.set(shapeOf(board), "solved");
  }

  /**
   * Asks the solver about a position, unless it has answered before.
   * @param {Board} board
   */
  async judge(board) {
    if ((this.of(board) ?? "failed") !== "failed") return;
    const { verdict } = await this.#solve(board, BUDGET).catch(() => ({ verdict: /** @type {const} */ ("failed") }));
    if (this.of(board) !== "solved") this.#byShape.set(shapeOf(board), verdict);
  }
}
