import { apply, cardsIn } from "../../board/rules/piles.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/** This class steps through a trap's losing move and the line after it, on positions that the game never sees. */
export class WhatIf {
  /** How many of the moves have been made. */
  made = 0;
  /** @type {{ move: string, cards: Card[] }} */
  last = { move: "", cards: [] };
  #rules;

  /**
   * Begins with the losing move made.
   * @param {Rules} rules
   * @param {Board} board
   * @param {Trap} trap
   */
  constructor(rules, board, trap) {
    this.#rules = rules;
    this.board = board;
    this.trap = trap;
    this.moves = [trap.move, ...trap.line];
    this.advance();
  }

  get isAtEnd() {
    return this.made === this.moves.length;
  }

  /** Makes the next move, and returns whether there was one. */
  advance() {
    if (this.isAtEnd) return false;
    const step = /** @type {Step} */ (this.#rules.read(this.board, this.moves[this.made++]));
    this.last = { move: step.text, cards: cardsIn(this.board, step.source).slice(-step.count) };
    this.board = apply(this.board, step);
    return true;
  }
}
