import { pileName, runName } from "../../board/names.js";
import { HOME, cardsIn } from "../../board/rules/piles.js";
import { byId } from "../../lib/dom.js";
import { prompt } from "../../lib/messages.js";
import { movedBy } from "./positions.js";

/** @import { BoardView } from "../../board/view.js" */
/** @import { Tutor } from "./tutor.js" */

const [EXPLANATION, SOURCE, DESTINATION] = [1, 2, 3];

/** The Tutorial Hint tells a little more each time it is asked about one position. */
export class TutorialHint {
  #stage = 0;

  /**
   * @param {BoardView} view
   * @param {Tutor} tutor
   */
  constructor(view, tutor) {
    this.view = view;
    this.tutor = tutor;
  }

  async more() {
    const { board } = this.view;
    const { why, step } = await this.tutor.advise(board);
    // The player may have moved, or turned out to be done, while the solver was thinking.
    if (board !== this.view.board || this.tutor.isDone(board)) return;
    this.#stage = Math.min(this.#stage + 1, DESTINATION);
    if (this.#stage === EXPLANATION) prompt(`${why} Ask again to see ${step ? "which card" : "how"}.`);
    else if (step) this.#show(step);
    else {
      byId("undo").classList.add("hint-source");
      prompt("Press Undo, or Ctrl+Z.");
    }
  }

  close() {
    this.#stage = 0;
    this.view.mark("hint-source");
    this.view.mark("hint-target");
    byId("undo").classList.remove("hint-source");
  }

  /** @param {Step} step */
  #show(step) {
    const { view } = this;
    const { rules, board } = view;
    const cards = movedBy(board, step);
    const what = `Move the ${runName(rules, cards)} from ${pileName(rules, step.source)}`;
    view.mark("hint-source", { cards });
    if (this.#stage === SOURCE) return prompt(`${what}. Ask again to see where.`);
    const pile = step.target === HOME ? cards[0][1] : step.target;
    const onto = step.target !== HOME && cardsIn(board, pile).at(-1);
    view.mark("hint-target", { piles: [pile] });
    prompt(`${what} to ${step.target === HOME ? "the " : ""}${pileName(rules, pile)}${onto ? `, on the ${rules.name(onto)}` : ""}.`);
  }
}
