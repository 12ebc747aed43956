import { Cursor } from "../board/cursor.js";
import { Hand } from "../board/hand.js";
import { capitalised, counted, pileName, runName } from "../board/names.js";
import { PointerInput } from "../board/pointer.js";
import { whatMoved } from "../board/queries.js";
import { BoardView } from "../board/view.js";
import { LiveGame } from "../link/game.js";
import { preferences } from "../preferences.js";
import { cardsIn, sameBoard } from "../rules/piles.js";
import { Rules } from "../rules/rules.js";
import { Banner } from "./banner.js";
import { readCounters, showClock, showCounters } from "./counters.js";
import { Curio } from "./curio.js";
import { DealLabel } from "./deal-label.js";
import { startAfresh } from "./denied.js";
import { keepClearOfDock } from "./dock.js";
import { actionButtons, byId, setText } from "./dom.js";
import { dealName, dealUrl, termsName } from "./game-names.js";
import { LessonOffer } from "./lesson-offer.js";
import { announce, notify, prompt } from "./messages.js";
import { Notices } from "./notices.js";
import { PartingQuestion } from "./parting-question.js";
import { Presence } from "./presence.js";
import { returnTo } from "./sign-in-links.js";
import { playSound, soundMove } from "./sound.js";
import { Unwinnable } from "./unwinnable.js";

const CLOCK_TICK_MS = 250;

/** Joins the board to the game that is on it, and keeps the page in step with both. */
export class Table {
  /** @type {LiveGame | null} */
  game = null;

  /** @param {PageData} page */
  constructor(page) {
    this.difficulties = page.difficulties;
    this.rules = new Rules(page.rulebook);
    this.view = new BoardView(byId("board"), this.rules);
    this.view.isLeftHanded = preferences.left_handed;
    addEventListener("preferences", () => this.view.setLeftHanded(preferences.left_handed));
    this.hand = new Hand(this.view, {
      canPlay: () => !!this.game?.canPlay,
      move: (step) => this.#move(step),
      refuse: (message) => {
        notify(message);
        playSound("refusal");
      },
      announce,
    });
    this.pointer = new PointerInput(this.hand);
    this.cursor = new Cursor(this.hand);
    this.dealLabel = new DealLabel(this.difficulties);
    this.notices = new Notices(this.cursor, new Banner(this.difficulties), this.dealLabel);
    this.partingQuestion = new PartingQuestion(this.cursor);
    this.curio = new Curio(this.cursor);
    this.unwinnable = new Unwinnable();
    this.lessonOffer = new LessonOffer(this.cursor);
    keepClearOfDock(this.view);
    this.presence = new Presence(() => this.game);
    setInterval(() => this.game && showClock(this.game), CLOCK_TICK_MS);
  }

  /**
   * @param {FullState} state
   * @param {boolean} isNew whether this page has just dealt it, or chosen it
   */
  open(state, isNew) {
    this.game?.close();
    prompt("");
    const game = new LiveGame(this.rules, state, { change: () => this.#render(), trouble: notify, denied: startAfresh });
    const name = dealName(state.deal);
    const difficulty = termsName(game, this.difficulties);
    const link = dealUrl(state, this.difficulties);
    game.playedLast = isNew;
    this.game = game;
    // The game's own address, so that a reload comes back to it whatever other tabs have played.
    history.replaceState(null, "", `/games/${state.id}`);
    returnTo(location.pathname);
    document.title = `${name} · FreeCell`;
    setText("deal-name", name);
    setText("difficulty-name", difficulty);
    Object.assign(byId("play-this-deal", HTMLAnchorElement), { href: link ?? "/", hidden: !link });
    this.view.show(game.shown.board, { isDeal: true });
    announce(`${name}, ${difficulty}.`);
    this.dealLabel.open(game);
    this.partingQuestion.close();
    this.presence.open();
    this.#render();
  }

  undo() {
    if (this.game?.canUndo) this.#retrace("undo", "Undone.");
    else announce("There is no move to undo.");
  }

  redo() {
    if (this.game?.canRedo) this.#retrace("redo", "Redone.");
    else announce("There is no move to redo.");
  }

  hint() {
    const { game } = this;
    if (!game?.canPlay) return;
    const { answer, search } = game.hints;
    prompt("");
    this.curio.repeat();
    if (!answer && !search) game.askForHint();
    else if (game.status === "paused") game.setClock("resume");
    else this.#render();
  }

  searchDeeper() {
    const { game } = this;
    if (game?.hints.answer?.can_deepen && !game.hints.search) game.askForHint({ deeper: true });
  }

  cancelSearch() {
    this.game?.hints.cancel();
    announce("Search cancelled.");
    this.#render();
  }

  closeHint() {
    this.game?.hints.drop();
    this.#render();
  }

  /** Back to the last position that Curio knows to be winnable. */
  rewind() {
    const turns = this.game?.hints.answer?.rewind;
    if (turns) this.#play({ type: "undo", turns }, `Rewound ${counted(turns, "move")}. This position can be won.`);
  }

  togglePause() {
    this.hand.putDown();
    if (this.game?.status === "paused") this.game.setClock("resume");
    else this.presence.pause();
  }

  readCounters() {
    return this.game ? readCounters(this.game) : "";
  }

  /** @param {Step} step */
  #move(step) {
    const { rules, view } = this;
    const run = runName(rules, cardsIn(view.board, step.source).slice(-step.count));
    const uncovered = cardsIn(view.board, step.source).at(-step.count - 1);
    this.#play({ type: "move", move: step.text, auto: preferences.auto_play }, "");
    const followers = (this.game?.shown.line.at(-1)?.length ?? 1) - 1;
    const sentences = [`${capitalised(run)} to ${pileName(rules, step.target)}.`];
    if (uncovered) sentences.push(`Uncovered the ${rules.name(uncovered)}.`);
    if (followers) sentences.push(`${followers} more went home.`);
    announce(sentences.join(" "));
  }

  /**
   * @param {"undo" | "redo"} type
   * @param {string} verdict
   */
  #retrace(type, verdict) {
    const before = this.view.spots;
    this.#play({ type }, "");
    announce(`${verdict} ${whatMoved(this.view, before)}`);
  }

  /**
   * @param {Action} action
   * @param {string} announcement
   */
  #play(action, announcement) {
    prompt("");
    this.game?.play(action);
    announce(announcement);
  }

  #render() {
    const { game, view } = this;
    if (!game) return;
    if (!sameBoard(game.shown.board, view.board)) {
      soundMove(view.board, game.shown.board);
      view.show(game.shown.board);
    }
    document.body.dataset.role = game.yours ? "player" : "watcher";
    byId("table").dataset.link = game.link;
    byId("table").dataset.unsaved = String(game.unsaved);
    enable("undo", game.canUndo);
    enable("redo", game.canRedo);
    enable("hint", game.canPlay);
    enable("pause", game.yours && !game.isOver);
    byId("pause").setAttribute("aria-pressed", String(game.status === "paused"));
    showCounters(game, this.rules);
    this.notices.show(game);
    this.curio.show(game.hints);
    this.unwinnable.show(game, this.difficulties[game.state.difficulty]);
    this.lessonOffer.show(game);
    if (game.shown.moves) this.partingQuestion.close();
    this.presence.resumeIfJustBack();
  }
}

/**
 * Not `disabled`, which would drop the focus from a button that has just been used up.
 * @param {string} action
 * @param {boolean} isEnabled
 */
function enable(action, isEnabled) {
  for (const button of actionButtons(action)) button.setAttribute("aria-disabled", String(!isEnabled));
}
