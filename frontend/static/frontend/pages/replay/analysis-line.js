import { sameBoard } from "../../board/rules/piles.js";
import { after, pathTo, startOfTurn } from "./recording.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/** This class holds the moves on the analysis board: the game's own, until the viewer plays a different one. */
export class AnalysisLine {
  /** These are the positions from the deal to the end of the line, so each one's index is its depth. */
  #plies;

  /**
   * @param {Ply} ply the position to show
   * @param {Ply} end the last position that moving forward reaches
   */
  constructor(ply, end) {
    this.ply = ply;
    this.#plies = pathTo(end);
  }

  /**
   * Rebuilds a stored line. Returns null if the game no longer has the position that it began from.
   * @param {Rules} rules
   * @param {Moment[]} game the game's line
   * @param {StoredAnalysis} stored
   */
  static restored(rules, game, { fork, moves, depth }) {
    let end = game[fork.depth]?.ply;
    if (!end || !sameBoard(end.board, fork.board)) return null;
    for (const { text, isAuto } of moves) {
      const step = rules.read(end.board, text);
      if ("reason" in step) return null;
      end = after(end, step, isAuto);
    }
    return new AnalysisLine(pathTo(end)[depth] ?? end, end);
  }

  /** @returns {StoredAnalysis} */
  get stored() {
    const { depth, board } = this.#plies.findLast((ply) => ply.isOnLine) ?? this.#plies[0];
    const moves = this.#plies.slice(depth + 1).map(({ step, isAuto }) => ({ text: step?.text ?? "", isAuto }));
    return { fork: { depth, board }, moves, depth: this.ply.depth };
  }

  get end() {
    return this.#plies[this.#plies.length - 1];
  }

  /** This is the position before the last move by hand, or null at the deal. */
  get previous() {
    return startOfTurn(this.ply).parent;
  }

  /** This is the position after the next move and its automatic followers, or null at the end. */
  get next() {
    let depth = this.ply.depth + 1;
    while (this.#plies[depth + 1]?.isAuto) depth += 1;
    return depth < this.#plies.length ? this.#plies[depth] : null;
  }

  /**
   * Makes a move, with the automatic moves that follow it. Any move but the line's next replaces the rest of the line.
   * @param {Step} step
   * @param {Step[]} followers
   */
  play(step, followers) {
    let ply = after(this.ply, step);
    for (const follower of followers) ply = after(ply, follower, true);
    const { next } = this;
    if (next && sameBoard(next.board, ply.board)) ply = next;
    else this.#plies = pathTo(ply);
    this.ply = ply;
  }
}
