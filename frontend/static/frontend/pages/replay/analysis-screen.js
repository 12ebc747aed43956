import { HOME, apply, cardsIn, isWon } from "../../board/rules/piles.js";
import { byId, enable, setText } from "../../lib/dom.js";
import { announce } from "../../lib/messages.js";
import { preferences } from "../../net/preferences.js";
import { FreeBoard } from "./free-board.js";
import { Verdicts } from "./verdicts.js";
import { positionWords, verdictWords } from "./words.js";

/** @import { Rules } from "../../board/rules/rules.js" */
/** @import { AnalysisLine } from "./analysis-line.js" */

/** This screen is the analysis board: cards that the viewer moves freely, with a verdict on each position. */
export class AnalysisScreen extends FreeBoard {
  /** @type {AnalysisVerdict} */
  #verdict = { kind: "searching" };
  #search = new AbortController();

  /**
   * @param {Rules} rules
   * @param {AnalysisLine} line
   * @param {{ changed(): void, leave(): void }} owner
   */
  constructor(rules, line, owner) {
    super(rules, line, owner, { label: "Analysis board", describedBy: "analysis-verdict board-keys", controls: "analysis" });
    this.verdicts = new Verdicts(rules);
    byId("analysis-back").onclick = () => this.undo();
    byId("analysis-forward").onclick = () => this.redo();
    byId("best-move").onclick = () => this.hint();
  }

  /** @param {AnalysisLine} line */
  open(line) {
    if (isWon(line.end.board)) this.verdicts.noteWin(line.end);
    super.open(line);
  }

  close() {
    this.#search.abort();
    super.close();
  }

  /** Plays the best move. If the search ran out or failed, it searches again instead. */
  hint() {
    const verdict = this.#verdict;
    if (verdict.kind === "winnable") this.move(verdict.best, (board) => this.#safeBestMoves(board));
    else if (verdict.kind === "failed") this.#judge();
    else if (verdict.kind === "unknown" && verdict.canDeepen) this.#judge({ isDeeper: true });
    else announce(verdictWords(verdict));
  }

  readCounters() {
    return `${positionWords(this.rules, this.line.ply)}. ${verdictWords(this.#verdict)}`;
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    super.setOpen(isOpen);
    byId("analysis-offer").hidden = isOpen;
    byId("analysis-guide").hidden = !isOpen;
  }

  /**
   * @param {Step} step
   * @param {(board: Board) => Step[]} autoPlay gives the cards to send home, if the viewer uses auto-play
   */
  move(step, autoPlay = (board) => this.rules.autoPlay(board)) {
    const board = apply(this.line.ply.board, step);
    const finish = this.rules.autoFinish(board);
    this.line.play(step, !finish.length && preferences.auto_play ? autoPlay(board) : finish);
    this.showMove("");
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

  /** @param {{ isJump: boolean }} options */
  show(options) {
    const { ply, previous, next } = this.line;
    super.show(options);
    setText("analysis-move", positionWords(this.rules, ply));
    enable(byId("analysis-back"), !!previous);
    enable(byId("analysis-forward"), !!next);
    this.#judge();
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
