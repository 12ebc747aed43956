import { byId, setText } from "../../lib/dom.js";
import { notify } from "../../lib/messages.js";
import { FeedbackQuestion } from "./feedback.js";
import { dealName } from "./game-names.js";

/** @import { Cursor } from "../../board/cursor.js" */
/** @import { SyncedGame } from "../../net/synced-game.js" */

/**
 * This class shows a strip under the next game's board, about the game just given up. It offers the review, and
 * asks how hard a rated deal was. Playing on dismisses it.
 */
export class PartingQuestion {
  #strip = byId("parting");
  #question = new FeedbackQuestion(byId("parting-feedback"), () => {
    if (this.#strip.contains(document.activeElement)) byId("parting-review").focus();
    this.#question.close();
    notify("Thank you. That helps to rate the deals.");
  });

  /**
   * @param {Cursor} cursor
   * @param {Record<string, Difficulty>} difficulties
   */
  constructor(cursor, difficulties) {
    this.cursor = cursor;
    this.difficulties = difficulties;
  }

  /**
   * @param {SyncedGame} givenUp
   * @param {SyncedGame | null} next
   */
  ask({ id, state, isRanked }, next) {
    const isSameDeal = state.deal === next?.state.deal;
    setText("parting-text", isSameDeal ? "A review of your last try counts as help with this one." : `${dealName(state.deal)} was given up.`);
    byId("parting-review", HTMLAnchorElement).href = `/games/${id}/replay#review`;
    setText("parting-question", `How was deal #${state.deal}?`);
    if (isRanked && this.difficulties[state.difficulty].rated && !isSameDeal) this.#question.ask(id);
    // A game whose moves were all undone has nothing to review.
    this.#strip.hidden = !state.moves;
  }

  close() {
    const hadFocus = this.#strip.contains(document.activeElement);
    this.#question.close();
    this.#strip.hidden = true;
    if (hadFocus) this.cursor.focus();
  }
}
