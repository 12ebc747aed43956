import { shake } from "./motion.js";
import { capitalised, pileName, runName } from "./names.js";
import { COLUMNS, HOME, cardsIn, cellsOf, inNotation, isColumn, tailAt } from "./rules/piles.js";

/** @import { BoardView } from "./view.js" */

// These say why no cell takes a card, in a game with no cells and in a game with one.
const NO_CELL_FREE = ["this game has no free cells", "the cell is taken"];

/** The hand holds the cards that the player has picked up, by pointer or by key, and knows where they may go. */
export class Hand {
  /** @type {Spot | null} */
  held = null;
  /** Whether legal destinations light up. Contests and the ladder turn this off. */
  showsDestinations = true;

  /**
   * @param {BoardView} view
   * @param {{
   *   canPlay(): boolean,
   *   move(step: Step): void,
   *   refuse(message: string): void,
   *   announce(text: string): void,
   * }} owner
   */
  constructor(view, owner) {
    this.view = view;
    this.rules = view.rules;
    this.owner = owner;
    view.root.addEventListener("position", () => this.putDown());
  }

  get cards() {
    return this.held ? tailAt(this.view.board, this.held) : [];
  }

  /**
   * Handles a tap or Enter: picks cards up, puts them down, or moves those that are held.
   * @param {Spot} spot
   * @returns {boolean} whether the held cards were offered to another pile, which may have refused them
   */
  choose(spot) {
    const { held } = this;
    if (held && held.pile !== spot.pile) {
      this.dropOn(spot.pile);
      return true;
    }
    if (held && (held.index === spot.index || spot.index < 0)) this.cancel();
    else this.pickUp(spot);
    return false;
  }

  /**
   * @param {Spot} spot
   * @returns {boolean} whether the cards are now held
   */
  pickUp(spot) {
    const cards = tailAt(this.view.board, spot);
    this.putDown();
    if (!cards.length || !this.owner.canPlay()) return false;
    if (inNotation(spot.pile) === HOME) return this.refuse(this.rules.refusal("from_foundation"), cards);
    if (this.rules.topRun(cards) < cards.length) {
      return this.refuse(this.rules.refusal("not_a_run", { count: cards.length }), cards);
    }
    this.held = spot;
    this.view.mark("held", { cards });
    const sentences = [`${capitalised(runName(this.rules, cards))} picked up.`];
    if (this.showsDestinations) {
      const piles = [cards[0][1], ...cellsOf(this.view.board), ...COLUMNS].filter((pile) => this.fits(pile));
      this.view.mark("lit", { piles });
      const places = piles.map((pile) => pileName(this.rules, inNotation(pile))).join(", ");
      sentences.push(places ? `Can go to ${places}.` : "Nowhere to go.");
    }
    this.owner.announce(sentences.join(" "));
    return true;
  }

  putDown() {
    this.held = null;
    this.view.endDrag();
    for (const className of ["held", "lit", "aimed"]) this.view.mark(className);
  }

  /** Puts the cards down because the player asked, and announces it. */
  cancel() {
    if (this.held) this.owner.announce("Put down.");
    this.putDown();
  }

  /** @param {Pile} pile */
  fits(pile) {
    return !!this.held && "text" in this.rules.resolve(this.view.board, this.#moveTo(this.held, pile));
  }

  /** @param {Pile} pile */
  dropOn(pile) {
    return !!this.held && this.attempt(this.#moveTo(this.held, pile));
  }

  /**
   * Handles a double tap: sends the card home if it can go, or else from a column to an empty cell.
   * @param {Spot} spot
   */
  sendAway(spot) {
    if (!this.pickUp(spot)) return;
    const pile = [HOME, ...(isColumn(spot.pile) ? cellsOf(this.view.board) : [])].find((to) => this.fits(to));
    if (pile) this.dropOn(pile);
    else if (this.cards.length > 1) this.putDown();
    else if (!isColumn(spot.pile)) this.dropOn(HOME);
    else this.refuse({ message: `That card cannot go home yet, and ${NO_CELL_FREE[this.view.board.cells.length] ?? "no cell is empty"}.` }, this.cards);
  }

  /** Puts down cards that have nowhere to go, and says why. */
  refuseHeld() {
    const { held, cards, rules, view } = this;
    const refusals = held ? COLUMNS.map((pile) => rules.resolve(view.board, this.#moveTo(held, pile))) : [];
    const tooLong = refusals.filter((each) => "reason" in each).find(({ reason }) => reason === "run_too_long");
    this.refuse(tooLong ?? { message: `The ${runName(rules, cards)} ${cards.length > 1 ? "have" : "has"} nowhere to go.` }, cards);
  }

  /**
   * @param {Move} move
   * @returns {boolean} whether it was made
   */
  attempt(move) {
    if (!this.owner.canPlay()) return false;
    const step = this.rules.resolve(this.view.board, move);
    if ("reason" in step) {
      return this.refuse(step, cardsIn(this.view.board, move.source).slice(-(move.count ?? 1)));
    }
    this.putDown();
    this.owner.move(step);
    return true;
  }

  /**
   * @param {Spot} from
   * @param {Pile} pile
   * @returns {Move}
   */
  #moveTo(from, pile) {
    const { board } = this.view;
    const count = tailAt(board, from).length;
    // A move with no count takes whichever tail of the run fits. That spares the player aiming at a buried card.
    const isForgiving = count === 1 && isColumn(pile) && cardsIn(board, pile).length > 0;
    return { source: from.pile, target: inNotation(pile), count: isForgiving ? undefined : count };
  }

  /**
   * Shakes the cards, and tells the player why they did not move.
   * @param {{ message: string }} refusal
   * @param {Card[]} cards
   */
  refuse({ message }, cards) {
    this.putDown();
    for (const card of cards) shake(this.view.card(card));
    this.owner.refuse(message);
    return false;
  }
}
