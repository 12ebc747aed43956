import { capitalised } from "../../board/names.js";
import { HOME, sameBoard } from "../../board/rules/piles.js";
import { byId, enable, setText } from "../../lib/dom.js";
import { grouped } from "../../lib/format.js";
import { notify } from "../../lib/messages.js";
import { explain } from "../../net/api.js";
import { AnalysisLine } from "./analysis-line.js";
import { FreeBoard } from "./free-board.js";
import { afterAdvice } from "./recording.js";
import { moveWords, whyItLoses } from "./words.js";

/** @import { TryJudge } from "./try-judge.js" */

/**
 * A report is what the panel says of a position, and what its gold button does there.
 * @typedef {{ kind: string, title: string, words: string, action?: [label: string, run: () => void], advice?: Ply, stuck?: Card[] }} Report
 */

/** This screen is the second try: the position before the mistake, where the viewer looks for a move that keeps the win. */
export class TryScreen extends FreeBoard {
  /** Whether the viewer has pressed for the answer, which the board then marks. */
  isTold = false;
  #search = new AbortController();
  /** @type {{ ply: Ply, isDeeper: boolean, isOver: boolean } | null} the latest search */
  #asked = null;
  #spoken = "";

  /**
   * @param {TryJudge} judge
   * @param {MoveVerdict} mistake
   * @param {{ changed(): void, leave(): void, answered(): void }} owner
   */
  constructor(judge, mistake, owner) {
    const names = { label: "Second try", describedBy: "try-title try-words try-keys", controls: "second-try" };
    super(judge.rules, new AnalysisLine(judge.start, judge.start), owner, names);
    this.judge = judge;
    this.mistake = mistake;
    this.answered = owner.answered;
    // A question mark lists the keys here, before `Keys` can look for the game's help dialog.
    addEventListener("keydown", (event) => {
      if (!this.game || event.key !== "?") return;
      event.stopImmediatePropagation();
      notify(byId("try-keys").textContent ?? "");
    }, true);
    byId("try-back").onclick = () => this.undo();
    byId("try-answer").onclick = () => this.hint();
    byId("try-next").onclick = () => this.#report.action?.[1]();
  }

  close() {
    this.#search.abort();
    this.#asked = null;
    this.#spoken = "";
    super.close();
  }

  /** @param {Step} step */
  move(step) {
    if (this.judge.decidingMove(this.line.ply)) notify("Take the move back to try another.");
    else super.move(step);
  }

  /** Takes back the move that was judged, with any that showed its dead end, or else the last shuffle. */
  undo() {
    const { ply } = this.line;
    this.retrace(ply.depth > this.judge.start.depth ? (this.judge.decidingMove(ply) ?? ply).parent : null, "back");
  }

  redo() {
    const { action } = this.#report;
    if (action) action[1]();
    else super.redo();
  }

  /** Shows the answer, from the position before the mistake. */
  hint() {
    this.isTold = true;
    this.line = new AnalysisLine(this.judge.start, this.judge.start);
    this.answered();
    this.show({ isJump: false });
  }

  searchDeeper() {
    this.redo();
  }

  readCounters() {
    return this.#spoken;
  }

  /** @param {{ isJump: boolean }} options */
  show(options) {
    super.show(options);
    const deciding = this.judge.decidingMove(this.line.ply);
    if (deciding !== this.#asked?.ply) {
      this.#search.abort();
      this.#asked = null;
      if (deciding && !this.judge.of(deciding)?.reason) this.#ask(deciding, false);
    }
    this.#draw();
  }

  /**
   * @param {Ply} ply
   * @param {boolean} isDeeper
   */
  async #ask(ply, isDeeper) {
    const { signal } = (this.#search = new AbortController());
    const asked = (this.#asked = { ply, isDeeper, isOver: /** @type {boolean} */ (false) });
    const draw = () => signal.aborted || this.#draw();
    draw();
    try {
      await this.judge.ask(ply, { isDeeper, signal }, draw);
      asked.isOver = true;
      draw();
    } catch (error) {
      this.owner.leave();
      notify(explain(error));
    }
  }

  /** @returns {Report} */
  get #report() {
    const { judge, line } = this;
    const deciding = judge.decidingMove(line.ply);
    if (deciding) return this.#verdictOn(deciding);
    const played = moveWords(this.rules, judge.mistake);
    const next = this.isTold && judge.answer.find(({ ply }) => sameBoard((ply.parent ?? ply).board, line.ply.board));
    if (next) {
      const { ply, reason } = next;
      const title = judge.answer.length > 1 ? `The answer, move ${judge.answer.indexOf(next) + 1} of ${judge.answer.length}` : "The answer";
      const words = `${reason}\nThe game’s move, ${played}, loses. ${whyItLoses(this.mistake)}`;
      return { kind: "asking", title, words, advice: ply, action: ["Play it", () => ply.step && this.move(ply.step)] };
    }
    if (line.ply.depth > judge.start.depth) {
      const why = line.ply.step?.target === HOME ? "That card was safe to send home" : "That move can be undone by another";
      return { kind: "asking", title: "Nothing is decided yet", words: `${why}, so the game can still be won, and the choice is still ahead. Go on.` };
    }
    const words = `Move ${grouped(judge.mistake.depth)}, ${played}, lost the game from here. Move the cards to try another.`;
    return { kind: "asking", title: "Find a move that keeps the win", words };
  }

  /**
   * @param {Ply} deciding
   * @returns {Report}
   */
  #verdictOn(deciding) {
    const known = this.judge.of(deciding);
    if (known?.verdict === "winnable") return { kind: "winnable", title: "That keeps the win", words: known.reason ?? "The solver found a win from here." };
    if (known) {
      const { ply } = this.line;
      const shown = ply.depth - deciding.depth;
      const next = known.line[shown];
      const title = shown ? capitalised(moveWords(this.rules, ply)) : this.judge.isTheMistake(deciding) ? "That is the move that lost" : "That loses too";
      const playOn = () => super.move(/** @type {Step} */ (afterAdvice(this.rules, ply, next).step));
      return { kind: "lost", title, words: whyItLoses(known), stuck: known.stuck, action: next ? [shown ? "Next move" : "Show why", playOn] : undefined };
    }
    if (!this.#asked?.isOver) return { kind: "searching", title: "Searching…", words: "" };
    const words = "The search found neither a win nor a proof that there is none, so this move may be right or wrong.";
    return { kind: "unknown", title: "Undecided", words, action: this.#asked.isDeeper ? undefined : ["Search deeper", () => this.#ask(deciding, true)] };
  }

  #draw() {
    const { kind, title, words, action, advice, stuck } = this.#report;
    if (kind === "winnable") this.answered();
    setText("try-title", title);
    setText("try-words", words);
    byId("try-title").dataset.verdict = kind;
    setText("try-next", action?.[0] ?? "");
    const hadFocus = document.activeElement === byId("try-next");
    byId("try-next").hidden = !action;
    if (hadFocus && !action) byId("try-back").focus();
    enable(byId("try-back"), this.line.ply.depth > this.judge.start.depth);

    const target = advice?.step?.target === HOME ? advice.cards[0][1] : advice?.step?.target;
    this.view.mark("hint-source", { cards: advice?.cards });
    this.view.mark("hint-goal", { cards: stuck });
    this.view.mark("hint-target", { piles: target ? [target] : [] });

    const spoken = `${title}. ${words}`;
    if (kind !== "searching" && spoken !== this.#spoken) byId("verdict-announcer").replaceChildren(spoken);
    this.#spoken = spoken;
  }
}
