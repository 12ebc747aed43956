import { lapOfHonour } from "../../board/flourishes.js";
import { counted } from "../../board/names.js";
import { bindActions, byId, setText } from "../../lib/dom.js";
import { clockTime } from "../../lib/format.js";
import { announce } from "../../lib/messages.js";
import { afterDenial } from "../contests/same-player.js";
import { askFirst, withdrawQuestion } from "../game/ask-first.js";
import { throwConfetti } from "../game/confetti.js";
import { isClockHidden } from "../game/counters.js";
import { keepClearOfDock } from "../game/dock.js";
import { UnassistedScreen } from "../game/unassisted-screen.js";
import { page } from "./page-data.js";
import { progressIn } from "./progress.js";
import { timeLeft } from "./times.js";
import { REMOVED, closedWords, placeWords, playWords } from "./words.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */
/** @import { TournamentConnection } from "./connection.js" */

/** @param {Board} board */
const cardsHome = ({ foundations }) => Object.values(foundations).reduce((sum, count) => sum + count);

/** This is the game screen for a tournament's deals, one after another. */
export class TournamentScreen extends UnassistedScreen {
  /** Which of the deals is on the board, from 1. */
  position = 0;
  /** Whether the last cards of a finished deal have landed, so that the ending may cover them. */
  #hasSettled = false;
  #settleTimer = 0;

  /** @param {TournamentConnection} connection */
  constructor(connection) {
    super(page.rulebook, afterDenial, `This tournament has no ${page.tournament.undo ? "" : "undo, redo, "}pause or hints.`);
    this.connection = connection;
    keepClearOfDock(this.view);
    bindActions({ "ask-give-up": () => this.#askGiveUp(), standings: () => this.leave() });
  }

  /** Hides the hall, and shows the room that holds the board. */
  enter() {
    if (!byId("room").hidden) return;
    for (const dialog of document.querySelectorAll("dialog")) if (dialog.id !== "signed-out") dialog.close();
    // The hall has already said what the notice holds.
    this.lossNotice.close();
    // The player comes back for the standings, which the terms would push off a phone's screen.
    byId("terms", HTMLDetailsElement).open = false;
    byId("hall").hidden = true;
    byId("room").hidden = false;
    if (this.game) this.cursor.focus();
  }

  /** Shows the hall. The game stays connected, so that unsaved moves are still sent. */
  leave() {
    this.hand.putDown();
    byId("room").hidden = true;
    byId("hall").hidden = false;
    byId("own-title").focus();
  }

  /** @param {FullState} state */
  open(state) {
    this.enter();
    clearTimeout(this.#settleTimer);
    this.#hasSettled = false;
    byId("confetti").replaceChildren();
    // The id of a deal's contest ends with its position.
    this.position = Number(state.contest?.split("-").at(-1));
    const game = this.lay(state);
    const name = `Deal ${this.position} of ${page.tournament.deals}`;
    setText("deal-name", name);
    setText("ending-deal", name);
    announce(`${name}.${game.isOver ? "" : " The clock is running."}`);
    this.render();
    if (!game.isOver) this.cursor.focus();
  }

  render() {
    super.render();
    this.followTournament();
  }

  /** Shows whatever depends on the tournament as well as the game: the time left, the ending and the blocked notice. */
  followTournament() {
    const { game } = this;
    if (!game) return;
    const { status, msToClose, tournament } = this.connection;
    setText("room-time-left", status === "closed" ? "Closed" : `${timeLeft(msToClose)} left`);
    const isCutShort = status === "closed" || tournament.is_removed;
    const hasEnded = game.isOver ? this.#hasSettled || (isCutShort && !byId("ending").hidden) : isCutShort;
    this.#showBlocked(game.status === "blocked" && !hasEnded);
    if (hasEnded) this.#fillEnding(game, isCutShort);
    const isNews = hasEnded && byId("ending").hidden;
    byId("ending").hidden = !hasEnded;
    if (!isNews) return;
    withdrawQuestion();
    byId("ending-title").focus({ preventScroll: true });
  }

  showEnding() {
    const settle = () => {
      this.#hasSettled = true;
      this.followTournament();
      if (this.game?.status !== "won" || !this.wasOpen) return;
      lapOfHonour(this.view);
      throwConfetti(byId("confetti"));
    };
    this.#settleTimer = setTimeout(settle, this.view.settlesAt - performance.now());
  }

  readCounters() {
    if (!this.game) return "";
    const time = isClockHidden(this.game) ? "" : `, time ${clockTime(this.game.elapsedMs)}`;
    return `${counted(this.game.shown.moves, "move")}${time}. ${super.readCounters()}`;
  }

  /** @param {boolean} isBlocked */
  #showBlocked(isBlocked) {
    const notice = byId("blocked");
    if (notice.hidden !== isBlocked) return;
    if (notice.contains(document.activeElement)) this.cursor.focus();
    notice.hidden = !isBlocked;
    // The move that blocked the game is announced next, and must not replace the advice.
    if (isBlocked) queueMicrotask(() => announce("No moves are left. Undo, or give up this deal."));
  }

  /**
   * @param {SyncedGame} game
   * @param {boolean} isCutShort whether the tournament is over for this player
   */
  #fillEnding(game, isCutShort) {
    const { tournament, status } = this.connection;
    const { state } = game;
    const progress = progressIn(tournament, this);
    const isWon = state.status === "won";
    const hasNext = !isCutShort && !progress.isDone;
    const wasStopped = !game.isOver || state.forced === "out_of_time";
    setText("ending-title", isWon ? "All cards home!" : wasStopped ? "Play has stopped" : state.forced ? "No moves left" : "You gave up");
    setText("ending-moves", state.moves);
    setText("ending-time", clockTime(state.elapsed_ms));
    setText("ending-home", cardsHome(state.board));
    // The standings lag a moment behind the game, and must not be quoted until they have counted it.
    const place = (tournament.you?.finished ?? 0) >= progress.begun ? placeWords(tournament, status === "closed") : "";
    const why = status === "closed" ? closedWords(tournament) : progress.isDone ? "That was your last deal." : "";
    setText("ending-text", tournament.is_removed ? REMOVED : `${why} ${place}`.trim());
    setText("next-deal", playWords(progress));
    byId("ending").dataset.outcome = isWon ? "won" : "lost";
    byId("ending-figures").hidden = !game.isOver;
    byId("ending-home-figure").hidden = isWon;
    byId("next-deal").hidden = !hasNext;
    byId("ending-standings").classList.toggle("primary", !hasNext && !tournament.again);
    byId("ending-replay", HTMLAnchorElement).href = `/games/${game.id}/replay`;
    if (isCutShort) byId("unsaved-win").hidden = true;
  }

  async #askGiveUp() {
    const { game } = this;
    if (!game?.canPlay || !byId("ending").hidden) return;
    const home = cardsHome(game.shown.board);
    const text = `This is your only attempt at it. It will count as not won, with ${counted(home, "card")} home.`;
    if ((await askFirst({ title: "Give up this deal?", text, yes: "Give up" })) && game === this.game && game.canPlay) this.play({ type: "abandon" }, "");
  }
}
