import { counted } from "../../board/names.js";
import { bindActions, byId, openDialog, setText } from "../../lib/dom.js";
import { clockTime } from "../../lib/format.js";
import { announce } from "../../lib/messages.js";
import { returnTo } from "../../lib/sign-in-links.js";
import { isClockHidden } from "../game/counters.js";
import { UnassistedScreen } from "../game/unassisted-screen.js";
import { outcomeOf, showEnding } from "./ending.js";
import { page } from "./page-data.js";
import { copyResult } from "./result.js";
import { afterDenial } from "./same-player.js";

/** This is the game screen for an attempt at a contest. */
export class AttemptScreen extends UnassistedScreen {
  constructor() {
    super(page.rulebook, afterDenial, "A contest has no undo, redo, pause or hints.");
    bindActions({
      "ask-give-up": () => this.game?.canPlay && openDialog("give-up-dialog"),
      "give-up": () => this.game?.canPlay && this.play({ type: "abandon" }, ""),
      "copy-own-result": () => this.#copyResult(),
    });
  }

  /** Hides the hall, and shows the room that holds the board. */
  enter() {
    document.getElementById("hall")?.setAttribute("hidden", "");
    // The hall has already said what the notice holds.
    if (byId("room").hidden) this.lossNotice.close();
    byId("room").hidden = false;
    returnTo(location.pathname + location.search);
  }

  /** @param {FullState} state */
  open(state) {
    this.enter();
    const game = this.lay(state);
    announce(`${page.name}, ${page.label}.${game.isOver ? "" : " The clock is running."}`);
    this.render();
    // The button that had the focus has gone with the hall.
    if (!page.game && !game.isOver) this.cursor.focus();
  }

  showEnding() {
    if (this.game) showEnding(this.view, this.game.state, { yours: this.game.yours, isJustOver: this.wasOpen });
  }

  readCounters() {
    if (!this.game) return "";
    const { shown, elapsedMs } = this.game;
    const time = isClockHidden(this.game) ? "" : `, time ${clockTime(elapsedMs)}`;
    return `${counted(shown.moves, "move")}${time}. ${super.readCounters()}`;
  }

  #copyResult() {
    const state = this.game?.state;
    if (state) setText("ending-status", copyResult(outcomeOf(state), state.moves, state.elapsed_ms));
  }
}
