import { afterPaint } from "../lib/after-paint.js";
import { COLUMNS, isColumn, pilesOf, topOf } from "./rules/piles.js";

/** @import { Hand } from "./hand.js" */

/** The cursor is the keyboard's place on the board. One spot at a time is the tab stop, and the keys move it. */
export class Cursor {
  /** @type {Spot} */
  spot = { pile: "1", index: -1 };
  /** @type {HTMLElement | undefined} */
  #stop;

  /** @param {Hand} hand */
  constructor(hand) {
    const view = (this.view = hand.view);
    view.root.addEventListener("position", () => afterPaint(() => this.#followMove()));
    view.root.addEventListener("focusin", ({ target }) => this.#rest(view.spotOf(target) ?? this.spot));
    view.root.addEventListener("keydown", (event) => this.#key(event));
    view.root.addEventListener("click", (event) => {
      // Enter, Space and screen readers click with no pointer; `PointerInput` has the other clicks.
      const spot = view.spotOf(event.target);
      if (spot && event.detail === 0) hand.choose(spot);
    });
  }

  focus(spot = this.spot) {
    this.#rest(spot);
    // A card in flight may be anywhere, so scroll only on a board that does not fit.
    const { scrollHeight, clientHeight } = this.view.root;
    this.#stop?.focus({ preventScroll: scrollHeight <= clientHeight });
  }

  #followMove() {
    const { board, root } = this.view;
    const pile = pilesOf(board).includes(this.spot.pile) ? this.spot.pile : COLUMNS[0];
    this.#rest(topOf(board, pile));
    // Focusing makes the browser lay the page out, so it is put off until this move's other changes are made.
    queueMicrotask(() => root.contains(document.activeElement) && this.focus());
  }

  /** @param {Spot} spot */
  #rest(spot) {
    this.spot = spot;
    const stop = this.view.elementAt(spot);
    if (stop === this.#stop) return;
    if (this.#stop) this.#stop.tabIndex = -1;
    this.#stop = stop;
    this.#stop.tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const next = this.#neighbour(event.key, event.shiftKey);
    if (!next) return;
    event.preventDefault();
    this.focus(next);
  }

  /**
   * @param {string} key
   * @param {boolean} withShift
   * @returns {Spot | undefined} nothing for Tab at either end, which then leaves the board
   */
  #neighbour(key, withShift) {
    const { board, row, geometry } = this.view;
    const { pile, index } = this.spot;
    const tabOrder = geometry.foot ? [...COLUMNS, ...row] : [...row, ...COLUMNS];
    // This finds the cell or foundation that is nearest to each column.
    const inLine = COLUMNS.map((_, lane) => {
      const distance = (/** @type {Pile} */ each) => Math.abs(geometry.laneOf(each) - lane);
      return row.reduce((nearest, each) => (distance(each) < distance(nearest) ? each : nearest));
    });
    const piles = isColumn(pile) ? COLUMNS : row;
    const along = piles.indexOf(pile);
    /** @param {Pile | undefined} to */
    const top = (to) => (to ? topOf(board, to) : undefined);

    switch (key) {
      case "Tab":
        return top(tabOrder[tabOrder.indexOf(pile) + (withShift ? -1 : 1)]);
      case "ArrowLeft":
        return top(piles.at(along - 1));
      case "ArrowRight":
        return top(piles[(along + 1) % piles.length]);
      case "Home":
        return top(piles[0]);
      case "End":
        return top(piles.at(-1));
      case "ArrowUp":
        if (!isColumn(pile)) return geometry.foot ? top(COLUMNS[geometry.laneOf(pile)]) : this.spot;
        if (index > 0) return { pile, index: index - 1 };
        return top(inLine[along]);
      case "ArrowDown":
        if (!isColumn(pile)) return geometry.foot ? this.spot : top(COLUMNS[geometry.laneOf(pile)]);
        return index < topOf(board, pile).index ? { pile, index: index + 1 } : top(inLine[along]);
      default:
        return undefined;
    }
  }
}
