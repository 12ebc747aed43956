import { byId } from "../../lib/dom.js";
import { load, save } from "../../lib/storage.js";
import { lessonsDone } from "../../net/preferences.js";

/** @import { Cursor } from "../../board/cursor.js" */
/** @import { SyncedGame } from "../../net/synced-game.js" */

/** This class offers the lessons to a newcomer, until they move, close the offer or finish a lesson. */
export class LessonOffer {
  #isWanted = !load("offer-closed") && !lessonsDone().size;

  /** @param {Cursor} cursor */
  constructor(cursor) {
    this.cursor = cursor;
    byId("close-offer").addEventListener("click", () => this.#close());
  }

  /** @param {SyncedGame} game */
  show(game) {
    if (!this.#isWanted) return;
    if (game.yours && game.shown.moves + game.shown.undos > 0) this.#close();
    else byId("lesson-offer").hidden = !game.canPlay || !game.isRanked;
  }

  #close() {
    const offer = byId("lesson-offer");
    if (offer.contains(document.activeElement)) this.cursor.focus();
    offer.hidden = true;
    this.#isWanted = false;
    save("offer-closed", true);
  }
}
