import { counted } from "../../board/names.js";
import { bindActions, byId } from "../../lib/dom.js";
import { announce, notify } from "../../lib/messages.js";
import { startAfresh } from "../game/access-lost.js";
import { askFirst, withdrawQuestion } from "../game/ask-first.js";
import { keepClearOfDock } from "../game/dock.js";
import { UnassistedScreen } from "../game/unassisted-screen.js";
import { Ending } from "./ending.js";
import { showPanel } from "./panel.js";
import { taskWords } from "./words.js";

/** This is the game screen for puzzles. It shows each move at once, and leaves the result to the server. */
export class PuzzleScreen extends UnassistedScreen {
  /** @param {PuzzlePageData} page */
  constructor({ rulebook }) {
    super(rulebook, startAfresh, "A puzzle has no hints, undo or pause.");
    this.hand.showsDestinations = true;
    this.ending = new Ending(this.view);
    keepClearOfDock(this.view);
    bindActions({ "ask-give-up": () => this.askToGiveUp() });
    // The question is about one position, which another tab may change.
    this.view.root.addEventListener("position", withdrawQuestion);
  }

  /** @param {FullState} state */
  open(state) {
    this.ending.close();
    byId("dock").hidden = false;
    this.lay(state);
    this.render();
  }

  /**
   * Makes a move, unless the last one has yet to be judged. That one may have ended the puzzle.
   * @param {MoveAction} _action
   * @param {() => void} make
   */
  confirmMove(_action, make) {
    if (this.game?.unsaved) notify("Wait for your last move to be judged.");
    else make();
  }

  render() {
    const { game } = this;
    // Once the puzzle is over, the ending has the board.
    if (!game || this.ending.isOpen) return;
    super.render();
    byId("ask-give-up").hidden = game.isOver;
    if (!game.isOver) showPanel(taskWords({ isOffline: game.connection === "down", isWaiting: game.unsaved > 0, hasMoved: game.state.moves > 0 }));
  }

  /** A puzzle shows nothing of a win before the server has judged it. */
  showUnsavedWin() {}

  showEnding() {
    withdrawQuestion();
    if (!this.game) return;
    this.game.close();
    this.ending.open(this.game, { isJustOver: this.wasOpen });
  }

  async askToGiveUp() {
    const { game } = this;
    if (!game?.canPlay) return;
    if (game.unsaved) return notify("Wait for your last move to be judged.");
    const text = game.state.puzzle?.rated
      ? "It counts as a miss, and lowers your skill. If you leave instead, the puzzle waits for you."
      : "This try is unrated, so your skill stays as it is.";
    if (!(await askFirst({ title: "Give up this puzzle?", text, yes: "Give up" })) || !game.canPlay) return;
    this.play({ type: "abandon" }, "");
    announce("You gave up.");
  }

  readCounters() {
    return `${counted(this.game?.shown.moves ?? 0, "move")}, skill ${byId("skill").textContent}. ${super.readCounters()}`;
  }
}
