import { Cursor } from "../../board/cursor.js";
import { Hand } from "../../board/hand.js";
import { capitalised, counted, pileName, runName } from "../../board/names.js";
import { PointerInput } from "../../board/pointer.js";
import { whatMoved } from "../../board/queries.js";
import { RANKS } from "../../board/rules/piles.js";
import { advance } from "../../board/rules/timeline.js";
import { BoardView } from "../../board/view.js";
import { byId, enable, setText } from "../../lib/dom.js";
import { announce, prompt } from "../../lib/messages.js";
import { finishLesson, preferences } from "../../net/preferences.js";
import { localSolver } from "../../solver/local-solver.js";
import { playSound, soundMove } from "../game/sound.js";
import { TutorialHint } from "./hint.js";
import { movedBy } from "./positions.js";
import { Tutor } from "./tutor.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/** This screen plays one lesson on the board. Its position is never sent to the server. */
export class LessonScreen {
  /** `Keys` reads this stand-in for a game. A lesson is never paused, and has no Curio. */
  game = { status: "playing", hints: { answer: null } };

  /**
   * @param {Rules} rules
   * @param {Lesson} lesson
   */
  constructor(rules, lesson) {
    this.rules = rules;
    this.lesson = lesson;
    this.tutor = new Tutor(rules, lesson, (board, budget) => localSolver.solve(board, budget));
    if (lesson.is_real) localSolver.warmUp();
    this.timeline = this.tutor.start;
    this.view = new BoardView(byId("board"), rules);
    this.view.isLeftHanded = preferences.left_handed;
    byId("pile-names").classList.toggle("left-handed", preferences.left_handed);
    this.hand = new Hand(this.view, {
      canPlay: () => this.tutor.allowsMoves(this.timeline.board),
      move: (step) => this.#move(step),
      refuse: (message) => {
        prompt(`Not quite. ${message} ${lesson.reminder}`);
        playSound("refusal");
      },
      announce,
    });
    this.pointer = new PointerInput(this.hand);
    this.cursor = new Cursor(this.hand);
    this.tutorialHint = new TutorialHint(this.view, this.tutor);
    this.#show(this.timeline);
  }

  get #isDone() {
    return this.tutor.isDone(this.timeline.board);
  }

  undo() {
    this.#retrace("undo", "Undone.");
  }

  redo() {
    this.#retrace("redo", "Redone.");
  }

  restart() {
    this.#show(this.tutor.start);
    announce(`Restarted. ${this.lesson.task}`);
  }

  hint() {
    if (this.#isDone) return;
    this.hand.putDown();
    this.tutorialHint.more();
  }

  closeHint() {
    this.tutorialHint.close();
    prompt(this.tutor.remark(this.timeline.board));
  }

  // `Keys` calls these three for Shift+I and P.
  searchDeeper() {
    this.hint();
  }

  rewind() {
    this.hint();
  }

  togglePause() {
    prompt("A lesson has no clock, so take your time.");
  }

  readCounters() {
    return `${this.lesson.task} You can move ${counted(this.rules.runLimit(this.view.board), "card")} at once.`;
  }

  /**
   * @param {"undo" | "redo"} type
   * @param {string} verdict
   */
  #retrace(type, verdict) {
    const before = this.view.spots;
    announce(this.#play({ type }) ? `${verdict} ${whatMoved(this.view, before)}` : `There is no move to ${type}.`);
  }

  /** @param {Step} step */
  #move(step) {
    const { rules } = this;
    const before = this.view.board;
    this.#play({ type: "move", move: step.text, auto: false });
    announce(`${capitalised(runName(rules, movedBy(before, step)))} to ${pileName(rules, step.target)}.`);
  }

  /**
   * @param {Action} action
   * @returns {boolean} whether it applied
   */
  #play(action) {
    const next = advance(this.rules, this.timeline, action);
    if (!next) return false;
    soundMove(this.timeline.board, next.board);
    this.#show(next);
    return true;
  }

  /** @param {Timeline} timeline */
  #show(timeline) {
    this.timeline = timeline;
    this.tutorialHint.close();
    this.view.show(timeline.board);
    const limit = this.rules.runLimit(timeline.board);
    // A nearly empty board has a limit in the hundreds, which would only puzzle a beginner.
    setText("run-limit", limit > RANKS.length ? "–" : limit);
    enable(byId("undo"), timeline.line.length > 0);
    enable(byId("redo"), timeline.redo.length > 0);
    byId("scene").hidden = !this.tutor.isStart(timeline.board);
    this.#showOutcome();
    if (this.tutor.needsJudging(timeline.board)) this.#judge(timeline);
  }

  /** @param {Timeline} timeline */
  async #judge(timeline) {
    await this.tutor.judge(timeline.board);
    if (timeline === this.timeline) this.#showOutcome();
  }

  #showOutcome() {
    const isDone = this.#isDone;
    const wasOnNext = byId("onward").contains(document.activeElement);
    byId("lesson").dataset.status = isDone ? "done" : "playing";
    prompt(this.tutor.remark(this.timeline.board));
    if (isDone) {
      finishLesson(this.lesson.slug);
      /** @type {HTMLElement} */ (byId("onward").firstElementChild).focus();
    } else if (wasOnNext) this.cursor.focus();
  }
}
