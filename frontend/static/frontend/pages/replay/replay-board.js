import { HOME } from "../../board/rules/piles.js";
import { BoardView } from "../../board/view.js";
import { byId, setText } from "../../lib/dom.js";
import { preferences } from "../../net/preferences.js";
import { momentWords } from "./words.js";

/** @import { Rules } from "../../board/rules/rules.js" */
/** @import { Playhead } from "./playhead.js" */

/** This class shows the playhead's position on the board, with a caption. */
export class ReplayBoard {
  /** @type {(moment: Moment) => Remark | null} */
  remarkOn = () => null;
  #shownIndex = 0;

  /**
   * @param {Rules} rules
   * @param {Playhead} playhead
   */
  constructor(rules, playhead) {
    this.playhead = playhead;
    this.view = new BoardView(byId("board"), rules);
    this.view.isLeftHanded = preferences.left_handed;
    playhead.addEventListener("change", () => this.draw());
  }

  draw() {
    const { view } = this;
    const { moment, index, isPlaying, trackName } = this.playhead;
    if (view.board !== moment.ply.board) view.show(moment.ply.board, { isJump: Math.abs(index - this.#shownIndex) > 1 });
    this.#shownIndex = index;

    const { words = "", isMistake, better, wasted } = this.remarkOn(moment) ?? {};
    const target = better?.step?.target === HOME ? better.cards[0][1] : better?.step?.target;
    view.mark("found", { cards: isMistake || better || wasted ? [] : moment.turn.cards });
    view.mark("mistake", { cards: isMistake ? moment.turn.cards : [] });
    view.mark("hint-source", { cards: better?.cards ?? wasted });
    view.mark("hint-target", { piles: target ? [target] : [] });

    // The caption is silent during playback, because a screen reader could not keep up.
    byId("caption").setAttribute("aria-live", isPlaying ? "off" : "polite");
    setText("caption-move", momentWords(view.rules, moment));
    setText("caption-remark", trackName === "best" ? "The best line found." : moment.ply.isOnLine ? words : "In a detour.");
  }
}
