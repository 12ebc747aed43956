import { Cursor } from "../../board/cursor.js";
import { Hand } from "../../board/hand.js";
import { OneTap } from "../../board/one-tap.js";
import { PointerInput } from "../../board/pointer.js";
import { whatMoved } from "../../board/queries.js";
import { HOME, apply, cardsIn, isWon } from "../../board/rules/piles.js";
import { BoardView } from "../../board/view.js";
import { byId, setText } from "../../lib/dom.js";
import { element, enable } from "../../lib/elements.js";
import { announce, notify, prompt } from "../../lib/messages.js";
import { preferences } from "../../net/preferences.js";
import { Keys } from "../game/keys.js";
import { playSound, soundMove } from "../game/sound.js";
import { Verdicts } from "./verdicts.js";
import { positionWords, verdictWords } from "./words.js";

/** @import { Rules } from "../../board/rules/rules.js" */
/** @import { AnalysisLine } from "./analysis-line.js" */

/** This screen is the analysis board: cards that the viewer moves freely, with a verdict on each position. */
export class AnalysisScreen {
  /**
   * `Keys` reads this stand-in for a game, and does nothing while it is null.
   * @type {{ status: string, hints: { answer: null } } | null}
   */
  game = null;
  /** @type {AnalysisVerdict} */
  #verdict = { kind: "searching" };
  #search = new AbortController();
  #replayBoard = byId("board");

  /**
   * @param {Rules} rules
   * @param {AnalysisLine} line
   * @param {{ changed(): void, leave(): void }} owner
   */
  constructor(rules, line, owner) {
    this.rules = rules;
    this.line = line;
    this.owner = owner;
    this.verdicts = new Verdicts(rules);
    // The screen has its own board element, so that none of its input reaches the replay's.
    const root = element("div", { id: "board", className: "board", role: "application", ariaLabel: "Analysis board" });
    root.setAttribute("aria-describedby", "analysis-verdict board-keys");
    this.view = new BoardView(root, rules);
    this.hand = new Hand(this.view, {
      canPlay: () => !!this.game,
      move: (step) => this.#move(step),
      refuse: (message) => {
        notify(message);
        playSound("refusal");
      },
      announce,
    });
    this.cursor = new Cursor(this.hand);
    this.#followPreferences(new PointerInput(this.hand));
    new Keys(this);
    byId("analysis-back").onclick = () => this.undo();
    byId("analysis-forward").onclick = () => this.redo();
    byId("best-move").onclick = () => this.hint();
  }

  /**
   * Takes the place of the replay's board and controls, and shows a line.
   * @param {AnalysisLine} line
   */
  open(line) {
    this.line = line;
    this.#setOpen(true);
    if (isWon(line.end.board)) this.verdicts.noteWin(line.end);
    this.#show({ isJump: true });
  }

  close() {
    this.#search.abort();
    this.hand.putDown();
    prompt("");
    this.#setOpen(false);
  }

  undo() {
    this.#retrace(this.line.previous, "back");
  }

  redo() {
    this.#retrace(this.line.next, "forward");
  }

  /** Plays the best move. If the search ran out or failed, it searches again instead. */
  hint() {
    const verdict = this.#verdict;
    if (verdict.kind === "winnable") this.#move(verdict.best, (board) => this.#safeBestMoves(board));
    else if (verdict.kind === "failed") this.#judge();
    else if (verdict.kind === "unknown" && verdict.canDeepen) this.#judge({ isDeeper: true });
    else announce(verdictWords(verdict));
  }

  // `Keys` calls the next five for Shift+I, Escape, P and S.
  searchDeeper() {
    this.hint();
  }

  rewind() {
    this.hint();
  }

  closeHint() {
    this.owner.leave();
  }

  togglePause() {
    notify("Analysis has no clock.");
  }

  readCounters() {
    return `${positionWords(this.rules, this.line.ply)}. ${verdictWords(this.#verdict)}`;
  }

  /** @param {PointerInput} pointer */
  #followPreferences(pointer) {
    const oneTap = new OneTap(this.hand, {
      canUndo: () => true,
      moveInstead: (step) => {
        this.line.ply = this.line.previous ?? this.line.ply;
        this.#move(step);
      },
    });
    const follow = () => {
      pointer.oneTap = preferences.one_tap ? oneTap : null;
      // The cells stay above the columns, as in the replay, so that no card jumps when analysis begins.
      this.view.setOptions({ isLeftHanded: preferences.left_handed, marksNext: preferences.mark_next, prefersFoot: false, prefersSides: false });
    };
    follow();
    addEventListener("preferences", follow);
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    this.game = isOpen ? { status: "playing", hints: { answer: null } } : null;
    byId("transport").hidden = byId("analysis-offer").hidden = isOpen;
    byId("analysis").hidden = byId("analysis-guide").hidden = !isOpen;
    const board = isOpen ? this.view.root : this.#replayBoard;
    if (!board.isConnected) byId("board").replaceWith(board);
  }

  /**
   * @param {Step} step
   * @param {(board: Board) => Step[]} autoPlay gives the cards to send home, if the viewer uses auto-play
   */
  #move(step, autoPlay = (board) => this.rules.autoPlay(board)) {
    const board = apply(this.line.ply.board, step);
    const finish = this.rules.autoFinish(board);
    this.line.play(step, !finish.length && preferences.auto_play ? autoPlay(board) : finish);
    this.#showMove("");
  }

  /**
   * Returns the next best moves, as long as auto-play would make them. Other automatic moves would leave the line that was found.
   * @param {Board} board
   * @returns {Step[]}
   */
  #safeBestMoves(board) {
    const verdict = this.verdicts.of(board);
    if (verdict?.kind !== "winnable" || verdict.best.target !== HOME) return [];
    const [card] = cardsIn(board, verdict.best.source).slice(-1);
    return this.rules.isSafe(board, card) ? [verdict.best, ...this.#safeBestMoves(apply(board, verdict.best))] : [];
  }

  /**
   * @param {Ply | null} ply
   * @param {"back" | "forward"} direction
   */
  #retrace(ply, direction) {
    if (!ply) return announce(`There is no move ${direction}.`);
    this.line.ply = ply;
    this.#showMove(`Moved ${direction}. `);
  }

  /** @param {string} opening is spoken before the cards that moved */
  #showMove(opening) {
    const before = this.view.spots;
    soundMove(this.view.board, this.line.ply.board);
    this.#show({ isJump: false });
    announce(opening + whatMoved(this.view, before));
  }

  /** @param {{ isJump: boolean }} options */
  #show(options) {
    const { ply, previous, next } = this.line;
    prompt("");
    this.view.show(ply.board, options);
    setText("analysis-move", positionWords(this.rules, ply));
    enable(byId("analysis-back"), !!previous);
    enable(byId("analysis-forward"), !!next);
    this.#judge();
    this.owner.changed();
  }

  /** Replaces the verdict at once, and cancels any earlier search, so that a verdict is always about the position shown. */
  async #judge({ isDeeper = false } = {}) {
    this.#search.abort();
    const { signal } = (this.#search = new AbortController());
    const { ply } = this.line;
    if (isDeeper || !this.verdicts.of(ply.board)) {
      this.#showVerdict({ kind: "searching" });
      if (isDeeper) announce("Searching deeper.");
      // A failed search leaves no verdict, which is reported below.
      await this.verdicts.search(ply, { isDeeper, signal }).catch(() => {});
      if (signal.aborted) return;
    }
    this.#showVerdict(this.verdicts.of(ply.board) ?? { kind: "failed" });
  }

  /** @param {AnalysisVerdict} verdict */
  #showVerdict(verdict) {
    this.#verdict = verdict;
    const words = verdictWords(verdict);
    const canDeepen = verdict.kind === "unknown" && verdict.canDeepen;
    setText("analysis-verdict", words);
    byId("analysis-verdict").dataset.verdict = verdict.kind;
    // A new node makes a screen reader repeat a verdict that has not changed.
    byId("verdict-announcer").replaceChildren(verdict.kind === "searching" ? "" : words);
    setText("best-move", canDeepen ? "Search deeper" : verdict.kind === "failed" ? "Try again" : "Best move");
    enable(byId("best-move"), canDeepen || verdict.kind === "failed" || verdict.kind === "winnable");
  }
}
