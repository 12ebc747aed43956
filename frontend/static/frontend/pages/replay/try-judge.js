import { sameCardsKey } from "../../board/rules/piles.js";
import { ApiError, post } from "../../net/api.js";
import { afterAdvice, pathTo } from "./recording.js";
import { isShuffle } from "./shuffles.js";
import { Verdicts } from "./verdicts.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/**
 * This class judges the moves of a second try. The verdict comes from the solver on this device, so it is quick and needs
 * no network. The reason follows from the server.
 */
export class TryJudge {
  /** @type {Map<string, MoveVerdict>} by the positions before and after the move */
  #known = new Map();
  /** @type {WeakMap<Ply, boolean>} */
  #shuffles = new WeakMap();

  /**
   * @param {Rules} rules
   * @param {string} gameId
   * @param {Ply} start the position before the mistake
   * @param {Ply} mistake
   * @param {Answer} answer
   */
  constructor(rules, gameId, start, mistake, answer) {
    this.rules = rules;
    this.gameId = gameId;
    this.start = start;
    this.mistake = mistake;
    this.verdicts = new Verdicts(rules);
    let ply = start;
    /** These are the answer's moves, each with the position that it reaches. */
    this.answer = answer.moves.map(({ move, reason }) => ({ ply: (ply = afterAdvice(rules, ply, move)), reason }));
    this.#known.set(keyOf(ply), { verdict: "winnable", reason: answer.moves[answer.moves.length - 1].reason, line: [] });
    this.#known.set(keyOf(mistake), answer.mistake);
  }

  /**
   * Returns the first move on the way to a position that is more than a shuffle, if there is one.
   * @param {Ply} ply
   */
  decidingMove(ply) {
    return this.#tried(ply).find((each) => {
      if (!this.#shuffles.has(each)) this.#shuffles.set(each, isShuffle(this.rules, (each.parent ?? each).board, each.board));
      return !this.#shuffles.get(each);
    });
  }

  /** @param {Ply} ply */
  isTheMistake(ply) {
    return sameCardsKey(ply.board) === sameCardsKey(this.mistake.board);
  }

  /** @param {Ply} ply */
  of(ply) {
    return this.#known.get(keyOf(ply));
  }

  /**
   * Asks both solvers about a move, and calls `onNews` as each answers. A search that fails leaves the move undecided.
   * @param {Ply} ply
   * @param {{ isDeeper: boolean, signal: AbortSignal }} options
   * @param {() => void} onNews
   * @throws {ApiError} if the server no longer allows this viewer the review
   */
  async ask(ply, options, onNews) {
    const note = (/** @type {MoveVerdict} */ verdict) => {
      if (verdict.verdict === "unknown" || this.of(ply)?.reason) return;
      this.#known.set(keyOf(ply), verdict);
      onNews();
    };
    const here = async () => {
      await this.verdicts.search(ply, options).catch(() => {});
      const kind = this.verdicts.of(ply.board)?.kind;
      note({ verdict: kind === "lost" ? kind : kind === "winnable" || kind === "won" ? "winnable" : "unknown", reason: null, line: [] });
    };
    const moves = this.#tried(ply).map(({ step }) => step?.text);
    const there = post(`games/${this.gameId}/review/try`, { after: this.start.depth, moves }).then(note, (error) => {
      if (!(error instanceof ApiError) || error.status === 403) throw error;
    });
    await Promise.all([here(), there]);
  }

  /** @param {Ply} ply */
  #tried(ply) {
    return pathTo(ply).slice(this.start.depth + 1);
  }
}

/** @param {Ply} ply */
const keyOf = ({ parent, board }) => JSON.stringify([parent?.board, board], ["columns", "cells"]);
