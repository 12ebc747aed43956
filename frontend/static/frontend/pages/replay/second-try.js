import { byId, spendClick } from "../../lib/dom.js";
import { viewer } from "../../lib/viewer.js";
import { AnalysisLine } from "./analysis-line.js";
import { TryJudge } from "./try-judge.js";
import { TryScreen } from "./try-screen.js";

/** @import { Commentary } from "./commentary.js" */
/** @import { Playhead } from "./playhead.js" */

/** This class opens and closes the second try at a lost game's mistake, and keeps its state in the tab for a reload. */
export class SecondTry {
  #isAnswered = false;

  /**
   * @param {string} gameId
   * @param {Playhead} playhead
   * @param {Commentary} commentary
   * @param {Answer} answer
   * @param {() => void} onAnswered is called once, when the viewer has found a move or pressed for the answer
   */
  constructor(gameId, playhead, { rules, line, lastWinnable }, answer, onAnswered) {
    const [start, mistake] = [line[lastWinnable].ply, line[lastWinnable + 1].ply];
    this.playhead = playhead;
    this.start = start;
    this.onAnswered = onAnswered;
    this.storageKey = `freecell.try.${gameId}.${viewer.account ?? "guest"}`;
    // An open game's line can change, and its mistake with it.
    this.question = JSON.stringify([start.depth, start.board]);
    this.screen = new TryScreen(new TryJudge(rules, gameId, start, mistake, answer), answer.mistake, {
      changed: () => this.#store(),
      leave: () => this.#leave(),
      answered: () => this.#noteAnswered(),
    });
    byId("leave-try").onclick = () => this.#leave();
    playhead.addEventListener("change", () => (playhead.isPlaying || playhead.moment.ply !== start) && this.#close());
  }

  /** Opens the board as the review appears, or restores what this tab showed before a reload. */
  resume() {
    const stored = this.#stored();
    const line = stored && AnalysisLine.restored(this.screen.rules, this.playhead.tracks.move, stored.line);
    if (line) this.screen.line = line;
    this.screen.isTold = !!stored?.isTold;
    if (stored?.isAnswered) this.#noteAnswered();
    // A phone has scrolled down to a ladder's next game. Opening the board would pull that button from under a finger.
    const isAtNextGame = scrollY > 0 && !!document.querySelector(".ladder-loss");
    // A viewer who has gone on to analysis, or to another tab of the sheet, is left there.
    if ((stored?.isOpen ?? !isAtNextGame) && byId("analysis").hidden && !byId("review-pane").hidden) this.#open(this.screen.line);
    this.#store();
  }

  ask() {
    this.screen.isTold = false;
    this.#open(new AnalysisLine(this.start, this.start));
  }

  tell() {
    this.ask();
    this.screen.hint();
  }

  /** @param {AnalysisLine} line */
  #open(line) {
    this.playhead.seek(this.start.depth, "move");
    this.screen.open(line);
    // The focus goes to the question, because a ring round a card would look like a hint.
    byId("try-title").focus({ preventScroll: true });
    // On a phone the review lies below the board.
    scrollTo({ top: 0 });
  }

  #leave() {
    spendClick();
    this.#close();
    byId("board").focus({ preventScroll: true });
  }

  #close() {
    if (!this.screen.game) return;
    this.screen.close();
    this.#store();
  }

  #noteAnswered() {
    if (this.#isAnswered) return;
    this.#isAnswered = true;
    this.onAnswered();
    this.#store();
  }

  #store() {
    const { game, isTold, line } = this.screen;
    try {
      sessionStorage.setItem(this.storageKey, JSON.stringify({ question: this.question, isOpen: !!game, isTold, isAnswered: this.#isAnswered, line: line.stored }));
    } catch {
      // The storage is full or forbidden, so a reload asks the question afresh.
    }
  }

  /** @returns {{ isOpen: boolean, isTold: boolean, isAnswered: boolean, line: StoredAnalysis } | null} */
  #stored() {
    try {
      const stored = JSON.parse(sessionStorage.getItem(this.storageKey) ?? "");
      return stored.question === this.question ? stored : null;
    } catch {
      return null;
    }
  }
}
