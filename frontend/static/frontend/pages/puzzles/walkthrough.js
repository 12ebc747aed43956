import { capitalised, pileName, runName } from "../../board/names.js";
import { apply, cardsIn } from "../../board/rules/piles.js";
import { byId, enableAction } from "../../lib/dom.js";

/** @import { BoardView } from "../../board/view.js" */

// A move that plays by itself stays on the board for this long.
const STEP_MS = 1100;

/** A walkthrough shows a line of moves on the board, one at a time. It serves for a dead end and for the answer. */
export class Walkthrough {
  /** @type {{ board: Board, cards: Card[], move: string }[]} the first position, then the one after each move */
  #positions = [];
  #at = 0;
  #timer = 0;
  /** @type {Card[]} */
  #stuck = [];
  /** @type {(at: number, move: string, isBlocked: boolean) => void} */
  #onStep = () => {};

  /** @param {BoardView} view */
  constructor(view) {
    this.view = view;
  }

  get isOpen() {
    return this.#positions.length > 0;
  }

  /**
   * Shows the position after `from` moves, and plays on by itself until `until` have been made.
   * @param {Board} board
   * @param {string[]} moves
   * @param {{ from: number, until: number, stuck?: Card[], onStep: (at: number, move: string, isBlocked: boolean) => void }} how
   *   `move` is in words. The `stuck` cards are marked once the first move is made.
   */
  open(board, moves, { from, until, stuck = [], onStep }) {
    const { rules } = this.view;
    this.#positions = [{ board, cards: [], move: "" }];
    for (const text of moves) {
      const step = rules.read(board, text);
      if ("reason" in step) break;
      const cards = cardsIn(board, step.source).slice(-step.count);
      board = apply(board, step);
      this.#positions.push({ board, cards, move: `${capitalised(runName(rules, cards))} to ${pileName(rules, step.target)}` });
    }
    this.#onStep = onStep;
    this.#stuck = stuck;
    byId("puzzle-steps").hidden = false;
    this.#goTo(from, until);
  }

  /** @param {1 | -1} moves */
  step(moves) {
    if (this.#positions[this.#at + moves]) this.#goTo(this.#at + moves);
    else clearTimeout(this.#timer);
  }

  close() {
    clearTimeout(this.#timer);
    this.#positions = [];
    this.view.mark("shown-move");
    this.view.mark("hint-goal");
    byId("puzzle-steps").hidden = true;
  }

  /**
   * @param {number} at
   * @param {number} until
   */
  #goTo(at, until = at) {
    const last = this.#positions.length - 1;
    const { board, cards, move } = this.#positions[(this.#at = at)];
    this.view.show(board);
    this.view.mark("shown-move", { cards });
    this.view.mark("hint-goal", { cards: at ? this.#stuck : [] });
    enableAction("step-back", at > 0);
    enableAction("step-on", at < last);
    this.#onStep(at, move, this.view.rules.isBlocked(board));
    clearTimeout(this.#timer);
    if (at < Math.min(until, last)) this.#timer = setTimeout(() => this.#goTo(at + 1, until), STEP_MS);
  }
}
