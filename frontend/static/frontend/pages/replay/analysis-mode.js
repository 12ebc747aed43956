import { isWon } from "../../board/rules/piles.js";
import { byId, enable, setText, spendClick } from "../../lib/dom.js";
import { notify } from "../../lib/messages.js";
import { viewer } from "../../lib/viewer.js";
import { ApiError, post } from "../../net/api.js";
import { press } from "../../net/press.js";
import { AnalysisLine } from "./analysis-line.js";
import { AnalysisScreen } from "./analysis-screen.js";
import { playFrom } from "./branching.js";
import { showTab } from "./tabs.js";

/** @import { Rules } from "../../board/rules/rules.js" */
/** @import { Playhead } from "./playhead.js" */

const REFUSALS = [403, 404];

/**
 * This class opens and closes the analysis board. It asks the server before every opening, because analysis counts
 * as help. The board has its own entry in the browser's history, so Back returns to the game.
 */
export class AnalysisMode {
  /** @type {AnalysisScreen | null} made on first use */
  #screen = null;

  /**
   * @param {Rules} rules
   * @param {FullState} state
   * @param {Playhead} playhead
   */
  constructor(rules, state, playhead) {
    this.rules = rules;
    this.state = state;
    this.playhead = playhead;
    byId("analyse").onclick = () => this.#ask(() => this.#begin());
    byId("leave-analysis").onclick = () => this.#leave();
    byId("play-from-analysis").onclick = () => this.#playFromHere();
    playhead.addEventListener("change", () => this.#followPlayhead());
    addEventListener("popstate", () => this.#onBackOrForward());
    addEventListener("keydown", (event) => this.#showKeys(event));
    // Meanwhile, in another tab or page, the viewer may have begun a contest on this deal.
    for (const type of ["focus", "pageshow"]) addEventListener(type, () => this.#askAgain());
    document.addEventListener("visibilitychange", () => this.#askAgain());
  }

  /** Opens the board again if this entry in the history had it open, as after a reload. */
  followHistory() {
    if (!isAnalysisEntry() || byId("analysis-tab").hidden) return;
    this.#ask(() => isAnalysisEntry() && this.#open(this.#storedLine() ?? this.#lineAtPlayhead()));
  }

  get #isOpen() {
    return !!this.#screen?.game;
  }

  get #storageKey() {
    return `freecell.analysis.${this.state.id}`;
  }

  /** @param {() => void} onAllowed */
  #ask(onAllowed) {
    this.playhead.seek(this.playhead.index);
    const report = (/** @type {string} */ message) => {
      setText("analysis-refusal", message);
      if (message) showTab("analysis");
    };
    press(byId("analyse"), () => post(`games/${this.state.id}/analysis`).then(onAllowed), report);
  }

  /** Closes the board if the server now refuses it. With no answer the board stays, since the help is already noted. */
  async #askAgain() {
    if (!this.#isOpen || document.hidden) return;
    try {
      await post(`games/${this.state.id}/analysis`);
    } catch (error) {
      if (!(error instanceof ApiError && REFUSALS.includes(error.status ?? 0))) return;
      this.#leave();
      notify(error.message);
    }
  }

  #begin() {
    if (!isAnalysisEntry()) history.pushState({ ...history.state, analyst: viewer.account ?? "guest" }, "");
    this.#open(this.#lineAtPlayhead());
  }

  /** @param {AnalysisLine} line */
  #open(line) {
    this.playhead.seek(this.playhead.index);
    this.#screen ??= new AnalysisScreen(this.rules, line, { changed: () => this.#onChange(), leave: () => this.#leave() });
    this.#screen.open(line);
    this.#screen.cursor.focus();
    // On a phone the offer lies below the board.
    scrollTo({ top: 0 });
  }

  #leave() {
    if (!this.#isOpen) return;
    spendClick();
    this.#close();
    if (isAnalysisEntry()) history.back();
  }

  #close() {
    if (!this.#isOpen) return;
    this.#screen?.close();
    byId("board").focus({ preventScroll: true });
  }

  #onBackOrForward() {
    this.#close();
    // The earlier entry may name another move than the one shown. A change of the playhead rewrites the address.
    this.playhead.dispatchEvent(new Event("change"));
    this.followHistory();
  }

  /** Analyses the move that was chosen in the list or the review. Playback closes the board instead. */
  #followPlayhead() {
    if (!this.#isOpen) return;
    if (this.playhead.isPlaying) this.#leave();
    else this.#screen?.open(this.#lineAtPlayhead());
  }

  #lineAtPlayhead() {
    const { moment, tracks, trackName } = this.playhead;
    const ahead = trackName === "best" ? tracks.best : moment.ply.isOnLine ? tracks.move : [moment];
    return new AnalysisLine(moment.ply, ahead[ahead.length - 1].ply);
  }

  /** This is the position shown, unless auto-finish would leave nothing to play there. */
  get #playable() {
    const ply = this.#screen?.line.ply;
    return ply && !isWon(ply.board) && !this.rules.autoFinish(ply.board).length ? ply : null;
  }

  #playFromHere() {
    const ply = this.#playable;
    if (ply) press(byId("play-from-analysis"), () => playFrom(this.state, ply), notify);
  }

  #onChange() {
    enable(byId("play-from-analysis"), !!this.#playable);
    try {
      sessionStorage.setItem(this.#storageKey, JSON.stringify(this.#screen?.line.stored));
    } catch {
      // The storage is full or forbidden, so a reload starts again from the game's position.
    }
  }

  #storedLine() {
    try {
      return AnalysisLine.restored(this.rules, this.playhead.tracks.move, JSON.parse(sessionStorage.getItem(this.#storageKey) ?? ""));
    } catch {
      return null;
    }
  }

  /**
   * Shows the list of keys for a question mark, before `Keys` can look for the game's help dialog.
   * @param {KeyboardEvent} event
   */
  #showKeys(event) {
    if (!this.#isOpen || event.key !== "?") return;
    event.stopImmediatePropagation();
    showTab("analysis");
    byId("analysis-keys").focus();
  }
}

/** Returns whether this viewer opened the board in this entry. Someone who signs in later has not agreed to its cost. */
const isAnalysisEntry = () => history.state?.analyst === (viewer.account ?? "guest");
