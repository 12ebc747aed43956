import { tailAt } from "./rules/piles.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { BoardView } from "./view.js" */

// A finger that comes down this soon after the cards changed was aimed before they did.
const REACTION_MS = 500;
const SAME_SPOT_PIXELS = 30;

/** This class remembers how the board looked a moment ago, to tell whether a tap was aimed at the card that it hit. */
export class RecentChange {
  /** @type {Geometry} */
  #before;
  /** @type {Geometry} */
  #now;
  #changedAt = -Infinity;
  /** @type {PointerEvent | null} */
  #pressElsewhere = null;

  /** @param {BoardView} view */
  constructor(view) {
    this.view = view;
    this.#before = this.#now = view.geometry;
    view.root.addEventListener("arranged", () => {
      const { geometry } = view;
      if (geometry.board === this.#now.board && String(geometry.steps) === String(this.#now.steps)) return;
      [this.#before, this.#now] = [this.#now, geometry];
      this.#changedAt = performance.now();
    });
    const notePress = (/** @type {PointerEvent} */ press) => (this.#pressElsewhere = press.composedPath().includes(view.root) ? null : press);
    addEventListener("pointerup", notePress, true);
  }

  /**
   * Returns whether a press is the rest of a double tap on a dialog or a notice, which has closed and left the board under it.
   * @param {PointerEvent} press
   */
  fellThrough({ timeStamp, x, y }) {
    const first = this.#pressElsewhere;
    return !!first && timeStamp - first.timeStamp < REACTION_MS && Math.hypot(x - first.x, y - first.y) < SAME_SPOT_PIXELS;
  }

  /**
   * Returns whether the player may have meant another card: one that is drawn at the point, or lay there a moment ago.
   * @param {Card} card the one that lies at the point once all have landed
   * @param {Point} point
   * @param {PointerEvent} press
   */
  hides(card, point, { target, timeStamp }) {
    const drawn = target instanceof HTMLElement ? target.dataset.card : undefined;
    if (drawn && drawn !== card) return true;
    const spot = timeStamp - this.#changedAt < REACTION_MS ? this.#before.spotAt(point) : undefined;
    const [was] = spot ? tailAt(this.#before.board, spot) : [];
    return !!was && was !== card;
  }
}
