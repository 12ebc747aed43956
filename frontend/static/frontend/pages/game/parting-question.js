import { byId, setText } from "../../lib/dom.js";
import { notify } from "../../lib/messages.js";
import { FeedbackQuestion } from "./feedback.js";

/** @import { Cursor } from "../../board/cursor.js" */
/** @import { SyncedGame } from "../../net/synced-game.js" */

/** This class asks, under the next game's board, how hard the rated game just given up was. Playing on dismisses it. */
export class PartingQuestion {
  #strip = byId("parting");
  #question = new FeedbackQuestion(this.#strip, () => {
    this.close();
    notify("Thank you. That helps to rate the deals.");
  });

  /** @param {Cursor} cursor */
  constructor(cursor) {
    this.cursor = cursor;
  }

  /** @param {SyncedGame} givenUp */
  ask(givenUp) {
    setText("parting-question", `How was deal #${givenUp.state.deal}?`);
    this.#question.ask(givenUp.id);
  }

  close() {
    const hadFocus = this.#strip.contains(document.activeElement);
    this.#question.close();
    if (hadFocus) this.cursor.focus();
  }
}
