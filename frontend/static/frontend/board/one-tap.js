import { HOME, SUITS, cardsIn, isColumn, tailAt } from "./rules/piles.js";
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
   * This is the last tap if its move was not made, because the player was asked about it and said no.
   * @type {{ card: Card, tried: number } | null}
   */
  #declined = null;

  /**
   * @param {Hand} hand
   * @param {{ canUndo(): boolean, moveInstead(step: Step, board: Board): void }} owner
   */
  constructor(hand, owner) {
    this.hand = hand;
    this.owner = owner;
    hand.view.root.addEventListener("position", () => (this.#last = this.#declined = null));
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
    const newPlace = card === this.card ? this.#newPlace(spot) : undefined;
    if (card === this.card && !newPlace) return this.#tryNextPlace();
    if (!hand.pickUp(spot)) return;
    const places = placesFor(rules, board, spot);
    const likeliest = Math.max(0, places.findIndex(({ text }) => text === newPlace?.text));
    const tried = card === this.#declined?.card ? (this.#declined.tried + 1) % places.length : likeliest;
    if (!places.length) return hand.refuseHeld();
    if (!this.owner.canUndo()) {
      // With several sensible places the cards stay in the hand, and the next tap chooses.
      const only = onlyPlaceFor(rules, board, spot);
      if (only) hand.attempt(only);
      return;
    }
    hand.attempt(places[tried]);
    // The move may have been refused, or be waiting for the player to confirm it.
    if (hand.view.board === board) this.#declined = { card, tried };
    else this.#last = { card, board, places, tried };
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
   * Finds a place that the last card did not have before, because other cards have since gone home by themselves.
   * @param {Spot} spot
   */
  #newPlace(spot) {
    const { rules, board } = this.hand.view;
    if (!this.#last || SUITS.includes(spot.pile)) return undefined;
    const { board: before, places } = this.#last;
    const { source, count } = places[0];
    const left = isColumn(source) ? (cardsIn(before, source).at(-count - 1) ?? "column") : "cell";
    const known = [left, ...places.map((step) => placeName(before, step))];
    return placesFor(rules, board, spot).find((step) => step.count === count && !known.includes(placeName(board, step)));
  }
}

/**
 * Names where a move goes, so that all empty cells have one name, and so do all empty columns.
 * @param {Board} board
 * @param {Step} step
 */
function placeName(board, { target }) {
  if (isColumn(target)) return cardsIn(board, target).at(-1) ?? "column";
  return target === HOME ? "home" : "cell";
}
