import { isWon } from "../../board/rules/piles.js";
import { localSolver } from "../../solver/local-solver.js";
import { afterAdvice } from "./recording.js";

/** @import { Rules } from "../../board/rules/rules.js" */

// A new win is also credited to this many of the positions that led to it. The limit keeps long games quick.
const POSITIONS_CREDITED = 100;

/** @param {Board} board */
const keyOf = ({ columns, cells }) => `${columns.join("/")}/${cells.join()}`;

/**
 * This class asks the solver about positions, and remembers the answers by position. It keeps the shortest win
 * known from each, so following the best move always brings the win nearer.
 */
export class Verdicts {
  /** @type {Map<string, AnalysisVerdict>} what a search said of each position */
  #searched = new Map();
  /** @type {Map<string, AnalysisVerdict & { kind: "winnable" }>} */
  #wins = new Map();

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /**
   * @param {Board} board
   * @returns {AnalysisVerdict | undefined} nothing if the position has yet to be searched
   */
  of(board) {
    if (isWon(board)) return { kind: "won" };
    const searched = this.#searched.get(keyOf(board));
    return searched && (this.#wins.get(keyOf(board)) ?? searched);
  }

  /**
   * Searches a position, after which `of` has its verdict.
   * @param {Ply} ply
   * @param {{ isDeeper: boolean, signal: AbortSignal }} options
   */
  async search(ply, { isDeeper, signal }) {
    const budget = isDeeper ? (await localSolver.tables()).budgets.deeper.hint : {};
    const { verdict, moves } = await localSolver.solve(ply.board, { ...budget, signal });
    if (verdict !== "solved") {
      this.#searched.set(keyOf(ply.board), verdict === "unsolvable" ? { kind: "lost" } : { kind: "unknown", canDeepen: !isDeeper });
      return;
    }
    const line = [ply];
    for (const text of moves) line.push(afterAdvice(this.rules, line[line.length - 1], text));
    this.noteWin(line[moves.length], moves.length + POSITIONS_CREDITED);
    for (const key of line.map(({ board }) => keyOf(board))) {
      const win = this.#wins.get(key);
      if (win) this.#searched.set(key, win);
    }
  }

  /**
   * Remembers the moves that led to a won position, wherever they beat the shortest win known.
   * @param {Ply} won
   */
  noteWin(won, mostMoves = Infinity) {
    let distance = 0;
    for (let ply = won; ply.parent && won.depth - ply.depth < mostMoves; ply = ply.parent) {
      const best = this.rules.read(ply.parent.board, ply.step?.text ?? "");
      // An old game may hold a move that today's rules forbid.
      if ("reason" in best) return;
      const key = keyOf(ply.parent.board);
      const known = this.#wins.get(key)?.distance ?? Infinity;
      distance = Math.min(distance + 1, known);
      if (distance < known) this.#wins.set(key, { kind: "winnable", distance, best });
    }
  }
}
