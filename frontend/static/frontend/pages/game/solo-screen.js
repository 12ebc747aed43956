import { counted } from "../../board/names.js";
import { byId, enableAction, setText } from "../../lib/dom.js";
import { announce, prompt } from "../../lib/messages.js";
import { returnTo } from "../../lib/sign-in-links.js";
import { uploads } from "../../net/device-games.js";
import { startAfresh } from "./access-lost.js";
import { AutoPause } from "./auto-pause.js";
import { Banner } from "./banner.js";
import { showCalendarLinks } from "./calendar-links.js";
import { noteMet } from "./collections.js";
import { readCounters } from "./counters.js";
import { Curio } from "./curio.js";
import { DealLabel } from "./deal-label.js";
import { deviceAdviser } from "./device-adviser.js";
import { keepClearOfDock } from "./dock.js";
import { challengeUrl, dealUrl, gameName, nextNumber, termsName } from "./game-names.js";
import { GameScreen } from "./game-screen.js";
import { GiveUpQuestion } from "./give-up-question.js";
import { LessonOffer } from "./lesson-offer.js";
import { Notices } from "./notices.js";
import { PartingQuestion } from "./parting-question.js";
import { QuickPlayOffer } from "./quick-play-offer.js";
import { Unwinnable } from "./unwinnable.js";
import { WhatIf } from "./what-if.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

// One undo command takes back at most this many turns.
const MOST_TURNS = 500;

/** This is the game screen for solo play, which adds undo, hints, pausing and the winner's banner. */
export class SoloScreen extends GameScreen {
  isAnyDeal = false;
  #address = "";
  /** Whether the game came from the device's copy, and the server has yet to say if it is paused. */
  #isUnconfirmed = false;
  /** @type {WhatIf | null} */
  #whatIf = null;

  /** @param {PageData} page */
  constructor(page) {
    super(page.rulebook, startAfresh);
    this.difficulties = page.difficulties;
    this.dealLabel = new DealLabel(this.difficulties);
    this.notices = new Notices(this.cursor, new Banner(this.difficulties), this.dealLabel);
    this.partingQuestion = new PartingQuestion(this.cursor, this.difficulties);
    this.curio = new Curio(this.cursor);
    this.unwinnable = new Unwinnable();
    this.giveUpQuestion = new GiveUpQuestion(this.difficulties, this.unwinnable);
    this.lessonOffer = new LessonOffer(this.cursor);
    this.quickPlayOffer = new QuickPlayOffer(this.cursor);
    keepClearOfDock(this.view);
    // A press on an imagined position can only mean that the player wants their own back.
    this.view.root.addEventListener("pointerdown", () => this.#whatIf && this.#leaveWhatIf());
    this.autoPause = new AutoPause(() => this.game);
    uploads.addEventListener("change", () => this.render());
  }

  /**
   * @param {FullState} state
   * @param {boolean} isNew whether this page has just dealt it, or chosen it
   * @param {boolean} isAnyDeal whether the player asked for no deal in particular
   */
  open(state, isNew, isAnyDeal) {
    const game = this.lay(state, deviceAdviser(this.rules, state));
    const name = gameName(game);
    const difficulty = termsName(game, this.difficulties);
    const link = dealUrl(state, this.difficulties);
    game.playedLast = isNew;
    this.isAnyDeal = isAnyDeal;
    this.#isUnconfirmed = "keptAt" in state;
    if (game.yours && game.isRanked && state.deal) noteMet(state.deal);
    document.title = `${name} · FreeCell`;
    setText("deal-name", name);
    setText("difficulty-name", difficulty);
    Object.assign(byId("play-this-deal", HTMLAnchorElement), { href: link ?? "/", hidden: !link });
    for (const offer of document.querySelectorAll("[data-challenge]")) {
      Object.assign(offer, { href: challengeUrl(state), hidden: !link });
    }
    byId("unwinnable-next").hidden = !nextNumber(game, this.difficulties);
    announce(`${name}, ${difficulty}.`);
    showCalendarLinks(game);
    this.dealLabel.open(game);
    this.partingQuestion.close();
    this.autoPause.open(game.isPauseLasting && !isNew);
    this.render();
  }

  /**
   * Gives the page the game's own address, so that a reload returns to it whatever other tabs have played.
   * A game that the server has yet to hear of has none, so the tab's history names it instead.
   * @param {SyncedGame} game
   */
  #showAddress({ id, isOnlyOnDevice }) {
    const address = `${id} ${isOnlyOnDevice}`;
    if (address === this.#address) return;
    this.#address = address;
    history.replaceState({ isAnyDeal: this.isAnyDeal, offlineGame: isOnlyOnDevice ? id : null }, "", isOnlyOnDevice ? "/" : `/games/${id}`);
  }

  undo() {
    if (this.game?.canUndo) this.retrace("undo");
    else announce("There is no move to undo.");
  }

  redo() {
    if (this.game?.canRedo) this.retrace("redo");
    else announce("There is no move to redo.");
  }

  hint({ verdictOnly = false } = {}) {
    const { game } = this;
    if (!game?.canPlay) return;
    const { answer, search, withholdsMove } = game.hints;
    this.#whatIf = null;
    prompt("");
    this.hand.putDown();
    this.curio.repeat();
    if ((!answer && !search) || (withholdsMove && !verdictOnly)) game.askForHint({ verdictOnly });
    else if (game.status === "paused") game.setClock("resume");
    else this.render();
  }

  askIfWinnable() {
    this.hint({ verdictOnly: true });
  }

  searchDeeper() {
    const { game } = this;
    if (!game?.hints.answer?.can_deepen || game.hints.search) return;
    game.askForHint({ deeper: true, verdictOnly: game.hints.withholdsMove });
  }

  /** Shows the next move of Curio's trap. After the last one, the game's own position comes back. */
  showWhy() {
    const { game } = this;
    const trap = game?.hints.answer?.trap;
    if (!trap || game.status === "paused") return;
    if (this.#whatIf?.trap !== trap) this.#whatIf = new WhatIf(this.rules, game.shown.board, trap);
    else if (!this.#whatIf.advance()) this.#whatIf = null;
    this.render();
  }

  imaginedBoard() {
    return this.#whatIf?.board;
  }

  #leaveWhatIf() {
    this.#whatIf = null;
    this.render();
  }

  cancelSearch() {
    this.game?.hints.cancel();
    announce("Search cancelled.");
    this.render();
  }

  closeHint() {
    if (!this.#whatIf) this.game?.hints.drop();
    this.#leaveWhatIf();
  }

  /** Undoes back to the last position that Curio knows to be winnable. */
  rewind() {
    const { rewind, rewind_moves } = this.game?.hints.answer ?? {};
    for (let left = rewind ?? 0; left > 0; left -= MOST_TURNS) {
      this.play({ type: "undo", turns: Math.min(left, MOST_TURNS) }, `Rewound ${counted(rewind_moves ?? 0, "move")}. This position can be won.`);
    }
  }

  togglePause() {
    this.hand.putDown();
    if (this.game?.status === "paused") this.game.setClock("resume");
    else this.autoPause.pause();
  }

  readCounters() {
    return this.game ? readCounters(this.game) : "";
  }

  render() {
    if (this.#whatIf?.trap !== this.game?.hints.answer?.trap) this.#whatIf = null;
    super.render();
    const { game } = this;
    if (!game) return;
    this.#showAddress(game);
    enableAction("undo", game.canUndo);
    enableAction("redo", game.canRedo);
    enableAction("hint", game.canPlay);
    enableAction("ask-if-winnable", game.canPlay);
    enableAction("pause", game.yours && !game.isOver);
    byId("pause").setAttribute("aria-pressed", String(game.status === "paused"));
    this.notices.show(game);
    this.curio.show(game.hints, this.#whatIf);
    this.unwinnable.show(game, this.difficulties[game.state.difficulty]);
    this.giveUpQuestion.follow(game);
    this.lessonOffer.show(game);
    this.quickPlayOffer.show(game);
    if (game.shown.moves) this.partingQuestion.close();
    // If a random deal has no moves yet, signing in leads to the account's own game instead.
    const isUntouched = this.isAnyDeal && !game.hadMove;
    returnTo(isUntouched || game.isOnlyOnDevice ? "/" : `/games/${game.id}`);
    this.autoPause.follow();
    if (this.#isUnconfirmed && game.connection === "up") {
      this.#isUnconfirmed = false;
      if (game.state.status === "paused") this.autoPause.open(game.isPauseLasting);
    }
  }
}
