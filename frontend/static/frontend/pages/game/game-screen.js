import { Cursor } from "../../board/cursor.js";
import { Hand } from "../../board/hand.js";
import { capitalised, pileName, runName } from "../../board/names.js";
import { OneTap } from "../../board/one-tap.js";
import { PointerInput } from "../../board/pointer.js";
import { whatMoved } from "../../board/queries.js";
import { cardsIn, sameBoard } from "../../board/rules/piles.js";
import { Rules } from "../../board/rules/rules.js";
import { BoardView } from "../../board/view.js";
import { afterPaint } from "../../lib/after-paint.js";
import { byId, setText } from "../../lib/dom.js";
import { announce, notify, prompt } from "../../lib/messages.js";
import { preferences } from "../../net/preferences.js";
import { SyncedGame } from "../../net/synced-game.js";
import { connectionWords } from "./connection-words.js";
import { hideClock, showClock, showCounters } from "./counters.js";
import { applyLayout, keepCellsClear } from "./layout.js";
import { LossNotice } from "./loss-notice.js";
import { playSound, soundMove } from "./sound.js";

const CLOCK_TICK_MS = 250;
// A watcher has this long to see how the game ended, before its replay opens.
const BEFORE_REPLAY_MS = 5000;

/** A game screen connects the board and the counters to one game. `SoloScreen` and `UnassistedScreen` add the rest. */
export class GameScreen {
  /** @type {SyncedGame | null} */
  game = null;
  #replayTimer = 0;
  #onDenied;
  #render = () => this.render();

  /**
   * @param {Rulebook} rulebook
   * @param {(reason: string) => void} onDenied is called if the server withdraws access to the game that is shown
   */
  constructor(rulebook, onDenied) {
    this.#onDenied = onDenied;
    this.rules = new Rules(rulebook);
    this.view = new BoardView(byId("board"), this.rules);
    applyLayout(this.view, false);
    addEventListener("preferences", () => applyLayout(this.view, !!this.game?.isUnassisted));
    keepCellsClear(this.view);
    hideClock(preferences.hide_clock);
    this.hand = new Hand(this.view, {
      canPlay: () => !!this.game?.canPlay && !this.imaginedBoard(),
      move: (step) => this.#move(step, this.view.board),
      refuse: (message) => {
        notify(message);
        playSound("refusal");
      },
      announce,
    });
    this.pointer = new PointerInput(this.hand);
    const oneTap = new OneTap(this.hand, {
      canUndo: () => this.game?.undoRule !== "never",
      moveInstead: (step, board) => this.#move(step, board, { instead: true }),
    });
    const chooseTaps = () => (this.pointer.oneTap = preferences.one_tap ? oneTap : null);
    chooseTaps();
    addEventListener("preferences", chooseTaps);
    this.cursor = new Cursor(this.hand);
    this.lossNotice = new LossNotice(this.cursor);
    setInterval(() => this.game && showClock(this.game), CLOCK_TICK_MS);
  }

  /**
   * @param {FullState} state
   * @param {Adviser} [adviser] gives hints while the server cannot be reached
   */
  lay(state, adviser) {
    this.game?.close();
    clearTimeout(this.#replayTimer);
    this.#replayTimer = 0;
    prompt("");
    this.game = new SyncedGame(this.rules, state, { change: () => afterPaint(this.#render), trouble: notify, denied: this.#onDenied }, adviser);
    applyLayout(this.view, this.game.isUnassisted);
    this.view.show(this.game.shown.board, { isDeal: true });
    return this.game;
  }

  /**
   * @param {Action} action
   * @param {string} announcement
   */
  play(action, announcement) {
    prompt("");
    this.game?.play(action);
    announce(announcement);
  }

  /** @param {"undo" | "redo"} type */
  retrace(type) {
    const before = this.view.spots;
    this.play({ type }, "");
    announce(`${type === "undo" ? "Undone" : "Redone"}. ${whatMoved(this.view, before)}`);
  }

  /**
   * Lets a screen ask the player before a move is made. This one asks nothing.
   * @param {MoveAction} _action
   * @param {() => void} make
   */
  confirmMove(_action, make) {
    make();
  }

  /**
   * Lets a screen show a position in place of the game's. No card can be moved meanwhile.
   * @returns {Board | undefined}
   */
  imaginedBoard() {
    return undefined;
  }

  render() {
    const { game } = this;
    if (!game) return;
    this.#showBoard(game);
    document.body.dataset.role = game.yours ? "player" : "watcher";
    byId("table").dataset.link = game.connection;
    byId("table").classList.toggle("has-unsaved", game.unsaved > 0);
    const linkWords = connectionWords(game);
    setText("link", linkWords);
    // A `:has()` rule on the table would make the browser style every card again at each tap.
    byId("table").classList.toggle("has-link-notice", !!linkWords);
    showCounters(game, this.rules);
    if (game.isOverOnServer && !game.yours) this.#turnIntoReplay(game);
  }

  /** @param {SyncedGame} game */
  #showBoard(game) {
    const { view } = this;
    const board = this.imaginedBoard() ?? game.shown.board;
    if (!sameBoard(board, view.board)) {
      soundMove(view.board, board);
      view.show(board);
    }
    byId("table").dataset.unsaved = String(game.unsaved);
  }

  /** @param {SyncedGame} game */
  #turnIntoReplay({ id, state }) {
    if (this.#replayTimer) return;
    prompt("The game is over. Its replay opens in a moment.");
    const wait = Math.max(0, this.view.settlesAt - performance.now()) + BEFORE_REPLAY_MS;
    this.#replayTimer = setTimeout(() => location.replace(`/games/${id}/replay?move=${state.moves}`), wait);
  }

  /**
   * @param {Step} step
   * @param {Board} board the position that it is made from
   * @param {{ instead?: true }} options
   */
  #move(step, board, options = {}) {
    /** @type {MoveAction} */
    const action = { type: "move", move: step.text, auto: preferences.auto_play, ...options };
    this.confirmMove(action, () => {
      this.play(action, "");
      // After a tap the cards set off now, and the rest of the screen follows a frame later.
      if (this.game) this.#showBoard(this.game);
      afterPaint(() => this.#announceMove(step, board));
    });
  }

  /**
   * @param {Step} step
   * @param {Board} board the position that it was made from
   */
  #announceMove(step, board) {
    const { rules } = this;
    const run = runName(rules, cardsIn(board, step.source).slice(-step.count));
    const uncovered = cardsIn(board, step.source).at(-step.count - 1);
    const followers = (this.game?.shown.line.at(-1)?.length ?? 1) - 1;
    const sentences = [`${capitalised(run)} to ${pileName(rules, step.target)}.`];
    if (uncovered) sentences.push(`Uncovered the ${rules.name(uncovered)}.`);
    if (followers) sentences.push(`${followers} more went home.`);
    announce(sentences.join(" "));
  }
}
