import { parseMove, spell } from "./notation.js";
import { CELLS, HOME, RANKS, apply, cardsIn, isColumn, isWon, sourcesOf } from "./piles.js";

/** This class predicts the server's answer to a move, by looking it up in the rulebook that the server sent. */
export class Rules {
  /** @param {Rulebook} book */
  constructor(book) {
    this.book = book;
  }

  /** @param {Card} card */
  name(card) {
    return this.book.cards[card].name;
  }

  /**
   * @param {string} reason
   * @param {Record<string, string | number>} details
   * @returns {Refusal}
   */
  refusal(reason, details = {}) {
    const message = this.book.refusals[reason].replace(/\{(\w+)\}/g, (_, key) => String(details[key]));
    return { reason, message };
  }

  /**
   * Returns how many cards at the exposed end form a run.
   * @param {Card[]} cards
   */
  topRun(cards) {
    let start = cards.length - 1;
    while (start > 0 && this.#stacks(cards[start], cards[start - 1])) start -= 1;
    return cards.length - Math.max(start, 0);
  }

  /** @param {Board} board */
  runLimit(board, intoEmptyColumn = false) {
    const cells = board.cells.filter((card) => !card).length;
    const columns = board.columns.filter((cards) => !cards.length).length;
    return this.book.run_limit[cells][columns - Number(intoEmptyColumn)];
  }

  /**
   * @param {Board} board
   * @param {string} text
   * @returns {Step | Refusal}
   */
  read(board, text) {
    const move = parseMove(text);
    return move ? this.resolve(board, move) : this.refusal("bad_notation", { text });
  }

  /**
   * Checks a move. The checks come in the server's order, so that both give the same reason for a refusal.
   * @param {Board} board
   * @param {Move} move
   * @returns {Step | Refusal}
   */
  resolve(board, move) {
    const { source, target } = move;
    if (source === HOME) return this.refusal("from_foundation");
    const missing = [source, target].find((pile) => CELLS.indexOf(pile) >= board.cells.length);
    if (missing) return this.refusal("no_such_cell", { cell: missing });
    if (source === target) return this.refusal("same_pile");
    const card = cardsIn(board, source).at(-1);
    if (!card) return this.refusal("empty_source");
    if (isColumn(target)) return this.#toColumn(board, move);

    if ((move.count ?? 1) > 1) return this.refusal("one_card_only");
    if (target !== HOME) {
      const [occupant] = cardsIn(board, target);
      if (occupant) return this.refusal("cell_occupied", { card: this.name(occupant) });
    } else if (!this.#isNextHome(board, card)) {
      const { suit } = this.book.cards[card];
      const needed = this.name(RANKS[board.foundations[suit]] + suit);
      return this.refusal("not_next_home", { card: this.name(card), needed });
    }
    return { source, target, count: 1, text: source + target };
  }

  /**
   * Finds every card that can safely go home, lowest rank first.
   * @param {Board} board
   * @returns {Step[]}
   */
  autoPlay(board) {
    return this.#sendHome(board, (position, card) => this.isSafe(position, card));
  }

  /**
   * Returns the rest of the game if moves to the foundations alone win it, and otherwise nothing.
   * @param {Board} board
   */
  autoFinish(board) {
    const steps = this.#sendHome(board, () => true);
    return isWon(steps.reduce(apply, board)) ? steps : [];
  }

  /**
   * Returns whether no legal move exists in a game that is not won.
   * @param {Board} board
   */
  isBlocked(board) {
    const targets = [HOME, ...sourcesOf(board)];
    return !isWon(board) && !sourcesOf(board).some((source) => targets.some((target) => "text" in this.resolve(board, { source, target })));
  }

  /**
   * @param {Board} board
   * @param {(board: Board, card: Card) => boolean} isWanted
   * @returns {Step[]}
   */
  #sendHome(board, isWanted) {
    const [next] = sourcesOf(board)
      .flatMap((source) => cardsIn(board, source).slice(-1).map((card) => ({ source, card })))
      .filter(({ card }) => this.#isNextHome(board, card) && isWanted(board, card))
      .sort((one, other) => this.book.cards[one.card].rank - this.book.cards[other.card].rank);
    if (!next) return [];
    const step = { source: next.source, target: HOME, count: 1, text: next.source + HOME };
    return [step, ...this.#sendHome(apply(board, step), isWanted)];
  }

  /**
   * @param {Board} board
   * @param {Move} move
   * @returns {Step | Refusal}
   */
  #toColumn(board, { source, target, count: asked }) {
    const cards = cardsIn(board, source);
    const onto = cardsIn(board, target).at(-1);
    const run = cards.slice(-this.topRun(cards));
    const fitting = onto ? run.findIndex((card) => this.#stacks(card, onto)) : -1;
    const count = asked ?? (fitting < 0 ? 1 : run.length - fitting);
    if (count > run.length) return this.refusal("not_a_run", { count });
    const card = run[run.length - count];
    if (onto && !this.#stacks(card, onto)) {
      return this.refusal("does_not_stack", { card: this.name(card), onto: this.name(onto) });
    }
    const limit = this.runLimit(board, !onto);
    if (count > limit) return this.refusal("run_too_long", { count, limit });
    return { source, target, count, text: spell({ source, target, count: onto ? 1 : count }) };
  }

  /**
   * @param {Card} card
   * @param {Card} onto
   */
  #stacks(card, onto) {
    return this.book.cards[card].stacks_on.includes(onto);
  }

  /**
   * @param {Board} board
   * @param {Card} card
   */
  #isNextHome(board, card) {
    const { suit, home_after } = this.book.cards[card];
    return board.foundations[suit] === home_after;
  }

  /**
   * Returns whether no card could still need to lie on this one.
   * @param {Board} board
   * @param {Card} card
   */
  isSafe(board, card) {
    const needs = Object.entries(this.book.cards[card].safe_when);
    return needs.every(([suit, height]) => board.foundations[suit] >= height);
  }
}
