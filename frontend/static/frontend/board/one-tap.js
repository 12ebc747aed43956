import { COLUMNS, HOME, SUITS, cardsIn, isColumn, tailAt } from "./rules/piles.js";
import { onlyPlaceFor, placesFor } from "./rules/places.js";

/** @import { Hand } from "./hand.js" */

/** This class moves a tapped card to its likeliest place, and to the next one if it is tapped again. */
export class OneTap {
  /**
   * This is the last tap, for as long as its move is the last thing that happened.
   * @type {{ card: Card, board: Board, places: Step[], tried: number } | null}
   */
  #last = null;

  /**
   * @param {Hand} hand
   * @param {{ canUndo(): boolean, moveInstead(step: Step, board: Board): void }} owner
   */
  constructor(hand, owner) {
    this.hand = hand;
    this.owner = owner;
    hand.view.root.addEventListener("position", () => (this.#last = null));
  }

  /** This is the card that the last tap moved, if nothing has happened since. */
  get card() {
    return this.#last?.card;
  }

  /** @param {Spot} spot */
  tap(spot) {
    const { hand } = this;
    const { rules, board } = hand.view;
    const [card] = tailAt(board, spot);
    if (!card || !hand.owner.canPlay()) return;
    if (card === this.card && !this.#hasNewPlace(spot)) return this.#tryNextPlace();
    if (!hand.pickUp(spot)) return;
    const places = placesFor(rules, board, spot);
    if (!places.length) return hand.refuseHeld();
    if (!this.owner.canUndo()) {
      // With several sensible places the cards stay in the hand, and the next tap chooses.
      const only = onlyPlaceFor(rules, board, spot);
      if (only) hand.attempt(only);
    } else if (hand.attempt(places[0])) this.#last = { card, board, places, tried: 0 };
  }

  #tryNextPlace() {
    const last = this.#last;
    if (!last) return;
    if (last.places.length === 1) return this.hand.refuse({ message: "That card had no other place to go." }, [last.card]);
    const tried = (last.tried + 1) % last.places.length;
    this.owner.moveInstead(last.places[tried], last.board);
    this.#last = { ...last, tried };
  }

  /**
   * Returns whether cards that went home by themselves have given the last card a better place than any that it had.
   * @param {Spot} spot
   */
  #hasNewPlace(spot) {
    const { rules, board } = this.hand.view;
    if (!this.#last || SUITS.includes(spot.pile)) return false;
    const { board: before, places } = this.#last;
    const [best] = placesFor(rules, board, spot);
    if (best?.target === HOME) return !places.some(({ target }) => target === HOME);
    if (!best || !isColumn(best.target)) return false;
    const onto = cardsIn(board, best.target).at(-1);
    const source = places[0].source;
    // The card that it has just left is no new place.
    const known = [...COLUMNS.map((pile) => cardsIn(before, pile).at(-1)), cardsIn(before, source).at(-places[0].count - 1)];
    return !!onto && !known.includes(onto);
  }
}
