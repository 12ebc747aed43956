import { counted } from "../../board/names.js";
import { bindActions, byId, enableAction, openDialog, setText } from "../../lib/dom.js";
import { clockTime } from "../../lib/format.js";
import { announce, notify } from "../../lib/messages.js";
import { returnTo } from "../../lib/sign-in-links.js";
import { bindPreferencesForm } from "../account/preferences-form.js";
import { isClockHidden } from "../game/counters.js";
import { GameScreen } from "../game/game-screen.js";
import { Keys } from "../game/keys.js";
import { outcomeOf, showEnding } from "./ending.js";
import { page } from "./page-data.js";
import { copyResult } from "./result.js";
import { afterDenial } from "./same-player.js";

const explainNoHelp = () => notify("A contest has no undo, redo, pause or hints.");

/** This is the game screen for an attempt at a contest, which allows no help. */
export class AttemptScreen extends GameScreen {
  // `Keys` calls these for undo, hints and pause. Here they only explain that a contest has none.
  undo = explainNoHelp;
  redo = explainNoHelp;
  hint = explainNoHelp;
  rewind = explainNoHelp;
  searchDeeper = explainNoHelp;
  togglePause = explainNoHelp;
  closeHint = () => {};

  #wasOpen = false;
  #hasEnded = false;

  constructor() {
    super(page.rulebook, afterDenial);
    this.hand.showsDestinations = false;
    new Keys(this);
    bindPreferencesForm();
    bindActions({
      "ask-give-up": () => this.game?.canPlay && openDialog("give-up-dialog"),
      "give-up": () => this.game?.canPlay && this.play({ type: "abandon" }, ""),
      "copy-own-result": () => this.#copyResult(),
      settings: () => openDialog("settings-dialog"),
      help: () => openDialog("help-dialog"),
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
    this.#wasOpen = !game.isOver;
    announce(`${page.name}, ${page.label}.${this.#wasOpen ? " The clock is running." : ""}`);
    this.render();
    // The button that had the focus has gone with the hall.
    if (!page.game && this.#wasOpen) this.cursor.focus();
  }

  render() {
    super.render();
    const { game } = this;
    if (!game) return;
    byId("table").dataset.status = game.status;
    enableAction("ask-give-up", game.canPlay);
    byId("ask-give-up").hidden = game.hasUnsavedWin;
    // With a good connection the server answers at once, and the ending is shown instead.
    if (!game.hasUnsavedWin) byId("unsaved-win").hidden = true;
    else if (game.connection === "down" || game.delay) byId("unsaved-win").hidden = false;
    if (!game.isOver || this.#hasEnded) return;
    this.#hasEnded = true;
    this.hand.putDown();
    showEnding(this.view, game.state, { yours: game.yours, isJustOver: this.#wasOpen });
  }

  readCounters() {
    if (!this.game) return "";
    const { shown, elapsedMs } = this.game;
    const time = isClockHidden(this.game) ? "" : `, time ${clockTime(elapsedMs)}`;
    return `${counted(shown.moves, "move")}${time}. ${byId("run-limit-counter").title}`;
  }

  #copyResult() {
    const state = this.game?.state;
    if (state) setText("ending-status", copyResult(outcomeOf(state), state.moves, state.elapsed_ms));
  }
}
