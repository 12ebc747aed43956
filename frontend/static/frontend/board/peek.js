import { cardsIn, isColumn } from "./rules/piles.js";

/** @import { BoardView } from "./view.js" */

const LONG_PRESS_MS = 450;

/** A peek brings a buried card to the front for as long as it is pressed. */
export class Peek {
  isShowing = false;
  #timer = 0;

  /** @param {BoardView} view */
  constructor(view) {
    this.view = view;
  }

  /**
   * @param {Spot} spot
   * @param {boolean} atOnce whether to show the card now, or only if the press lasts
   */
  begin({ pile, index }, atOnce) {
    const buried = isColumn(pile) ? cardsIn(this.view.board, pile).slice(0, -1) : [];
    if (!buried[index]) return;
    const show = () => {
      this.isShowing = true;
      this.view.mark("found", { cards: [buried[index]] });
    };
    if (atOnce) show();
    else this.#timer = setTimeout(show, LONG_PRESS_MS);
  }

  end() {
    clearTimeout(this.#timer);
    this.isShowing = false;
    this.view.mark("found");
  }
}
