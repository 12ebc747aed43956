import { paintFirst } from "../lib/after-paint.js";
import { Peek } from "./peek.js";
import { RecentChange } from "./recent-change.js";
import { HOME, inNotation, tailAt } from "./rules/piles.js";

/** @import { Hand } from "./hand.js" */
/** @import { OneTap } from "./one-tap.js" */

// A finger that means to tap still drifts by several pixels.
const DRAG_THRESHOLD = 10;
// A drag this short that ends on its own pile was a clumsy tap.
const CLUMSY_TAP = 24;
const DOUBLE_TAP_MS = 400;
const RIGHT_BUTTON = 2;

/** This class turns taps, double taps, long presses and drags into moves, for a mouse, a pen or a finger. */
export class PointerInput {
  /** @type {{ id: number, start: Point, spot?: Spot, card?: Card, isAimed: boolean, isDrag: boolean } | null} */
  #press = null;
  /** @type {{ card: Card, at: number } | null} */
  #lastTap = null;
  /**
   * If this is set, a tap moves a card at once, where otherwise it picks the card up.
   * @type {OneTap | null}
   */
  oneTap = null;

  /** @param {Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.view = hand.view;
    this.peek = new Peek(this.view);
    this.recentChange = new RecentChange(this.view);
    const { root } = this.view;
    root.addEventListener("pointerdown", (event) => this.#down(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#up(event));
    root.addEventListener("pointercancel", ({ pointerId }) => {
      this.peek.end();
      if (pointerId !== this.#press?.id) return;
      this.#press = null;
      hand.putDown();
    });
    root.addEventListener("contextmenu", (event) => (this.#press || this.view.spotOf(event.target)) && event.preventDefault());
    // A gesture ends when the position changes, because other cards may now be under the pointer.
    root.addEventListener("position", () => {
      this.#press = this.#lastTap = null;
      this.peek.end();
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary || this.recentChange.fellThrough(event)) return;
    const start = this.#pointOf(event);
    const spot = this.view.geometry.spotAt(start);
    this.peek.end();
    if (spot && event.button === RIGHT_BUTTON) {
      this.peek.begin(spot, true);
      this.view.root.setPointerCapture(event.pointerId);
    }
    if (event.button !== 0) return;
    // A long press on a legal destination is a move and not a peek.
    if (spot && !this.hand.fits(spot.pile)) this.peek.begin(spot, false);
    const card = spot && tailAt(this.view.board, spot)[0];
    const isAimed = !card || card === this.oneTap?.card || !this.recentChange.hides(card, start, event);
    this.#press = { id: event.pointerId, start, spot, card, isAimed, isDrag: false };
    if (card && event.target instanceof Element) event.target.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId || !press.spot || !press.card) return;
    const offset = this.#offset(event, press.start);
    if (!press.isDrag) {
      if (Math.hypot(offset.x, offset.y) < DRAG_THRESHOLD) return;
      // With cards in hand, a slip on their destination is still a tap on it.
      const isOnDestination = this.hand.fits(press.spot.pile);
      if (isOnDestination && Math.hypot(offset.x, offset.y) < CLUMSY_TAP) return;
      press.isDrag = true;
      this.peek.end();
      this.#lastTap = null;
      this.hand.pickUp(press.spot);
    }
    if (!this.hand.held) return;
    this.view.drag(this.hand.cards, offset);
    if (!this.hand.showsDestinations) return;
    const pile = this.#aim(event, press.spot, offset);
    const lit = pile && inNotation(pile) === HOME ? press.card[1] : pile;
    this.view.mark("aimed", { piles: lit && this.hand.fits(lit) ? [lit] : [] });
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    const wasPeek = this.peek.isShowing;
    this.peek.end();
    if (press?.id !== event.pointerId) return;
    this.#press = null;
    if (wasPeek) return;
    paintFirst();
    if (!press.spot) return this.hand.cancel();
    if (!press.isDrag && this.oneTap && !this.hand.held) return void (press.isAimed && this.oneTap.tap(press.spot));
    if (!press.isDrag) return this.#tap(press.spot, press.card, event.timeStamp);

    const offset = this.#offset(event, press.start);
    const pile = this.#aim(event, press.spot, offset);
    if (pile && pile !== press.spot.pile) this.hand.dropOn(pile);
    else if (Math.hypot(offset.x, offset.y) >= CLUMSY_TAP) this.hand.cancel();
    else if (!this.oneTap) this.view.endDrag();
    else if (press.isAimed) this.oneTap.tap(press.spot);
    else this.hand.putDown();
  }

  /**
   * @param {Spot} spot
   * @param {Card | undefined} card
   * @param {number} at
   */
  #tap(spot, card, at) {
    const last = this.#lastTap;
    this.#lastTap = null;
    if (last && last.card === card && at - last.at < DOUBLE_TAP_MS) this.hand.sendAway(spot);
    else if (!this.hand.choose(spot) && card) this.#lastTap = { card, at };
  }

  /**
   * Chooses where a drag ends. Some players aim with the pointer and some with the card, so either counts if it is legal.
   * @param {PointerEvent} event
   * @param {Spot} from
   * @param {Point} offset
   */
  #aim(event, from, offset) {
    const { geometry } = this.view;
    const { x, y } = geometry.corner(from);
    const centre = { x: x + offset.x + geometry.cardWidth / 2, y: y + offset.y + geometry.cardHeight / 2 };
    const piles = [geometry.pileAt(this.#pointOf(event)), geometry.pileAt(centre)];
    return piles.find((pile) => pile && this.hand.fits(pile)) ?? piles[0];
  }

  /**
   * @param {PointerEvent} event
   * @param {Point} start
   */
  #offset(event, start) {
    const { x, y } = this.#pointOf(event);
    return { x: x - start.x, y: y - start.y };
  }

  /** @param {PointerEvent} event */
  #pointOf({ clientX, clientY }) {
    const { root } = this.view;
    const { left, top } = root.getBoundingClientRect();
    return { x: clientX - left + root.scrollLeft, y: clientY - top + root.scrollTop };
  }
}
