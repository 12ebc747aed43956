import { bindActions, byId, enableAction, openDialog } from "../../lib/dom.js";
import { announce, notify } from "../../lib/messages.js";
import { bindPreferencesForm } from "../account/preferences-form.js";
import { GameScreen } from "./game-screen.js";
import { Keys } from "./keys.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

/** This is the game screen for a game with no hints or pause. `AttemptScreen`, `LadderScreen` and `PuzzleScreen` add how it ends. */
export class UnassistedScreen extends GameScreen {
  /** Whether the game was still being played when it was laid. */
  wasOpen = false;
  #hasEnded = false;
  #whyNoHelp;

  /**
   * @param {Rulebook} rulebook
   * @param {(reason: string) => void} onDenied
   * @param {string} whyNoHelp what the keys for help say instead
   */
  constructor(rulebook, onDenied, whyNoHelp) {
    super(rulebook, onDenied);
    this.#whyNoHelp = whyNoHelp;
    this.hand.showsDestinations = false;
    new Keys(this);
    bindPreferencesForm();
    bindActions({
      undo: () => this.undo(),
      redo: () => this.redo(),
      settings: () => openDialog("settings-dialog"),
      help: () => openDialog("help-dialog"),
    });
  }

  // `Keys` calls these for hints and pause. Here they only explain that there are none.
  hint = () => notify(this.#whyNoHelp);
  askIfWinnable = this.hint;
  rewind = this.hint;
  searchDeeper = this.hint;
  togglePause = this.hint;
  closeHint = () => {};

  undo() {
    const { game } = this;
    if (game?.canUndo) this.retrace("undo");
    else if (game?.undoRule === "never") notify(this.#whyNoHelp);
    else if (game?.canRedo && game.shown.moves) notify("Only the last move can be taken back.");
    else announce("There is no move to undo.");
  }

  redo() {
    if (this.game?.canRedo) this.retrace("redo");
    else if (this.game?.undoRule === "never") notify(this.#whyNoHelp);
    else announce("There is no move to redo.");
  }

  /** @param {FullState} state */
  lay(state) {
    const game = super.lay(state);
    this.wasOpen = !game.isOver;
    this.#hasEnded = false;
    return game;
  }

  render() {
    super.render();
    const { game } = this;
    if (!game) return;
    byId("table").dataset.status = game.status;
    enableAction("undo", game.canUndo);
    enableAction("redo", game.canRedo);
    enableAction("ask-give-up", game.canPlay);
    this.showUnsavedWin(game);
    if (!game.isOver || this.#hasEnded) return;
    this.#hasEnded = true;
    this.hand.putDown();
    this.showEnding();
  }

  /**
   * Says that a win waits on the device. With a good connection the server answers at once, and the ending is shown instead.
   * @param {SyncedGame} game
   */
  showUnsavedWin({ hasUnsavedWin, connection, delay }) {
    byId("ask-give-up").hidden = hasUnsavedWin;
    if (!hasUnsavedWin) byId("unsaved-win").hidden = true;
    else if (connection === "down" || delay) byId("unsaved-win").hidden = false;
  }

  /** Shows how the game ended. It is called once a game, and each kind of screen has its own. */
  showEnding() {}

  /** Returns what the S key says. */
  readCounters() {
    return byId("run-limit-counter").title;
  }
}
