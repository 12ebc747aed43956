import { COLUMNS, HOME, apply, cardsIn, cellsOf, isCell, sourcesOf, spotsOf } from "../js/rules/piles.js";
import { advance, timelineAt } from "../js/rules/timeline.js";
import { isReached } from "./goal.js";

/** @import { Rules } from "../js/rules/rules.js" */

// Two or three moves deep, which a phone searches without a noticeable wait.
const SEARCHED_POSITIONS = 1500;

/**
 * The same for positions that differ only in which cell or column holds what.
 * @param {Board} board
 */
const shapeOf = ({ columns, cells }) => `${columns.map(String).sort().join("/")}|${cells.filter(Boolean).sort()}`;

/**
 * @param {Board} board
 * @param {Step} step
 */
export const movedBy = (board, { source, count }) => cardsIn(board, source).slice(-count);

/** Knows one lesson's way to its goal, and what to say about a move. It has no DOM. */
export class Tutor {
  /** @type {Map<string, Advice & { board: Board }>} */
  #line = new Map();

  /**
   * @param {Rules} rules
   * @param {Lesson} lesson
   */
  constructor(rules, lesson) {
    this.rules = rules;
    this.lesson = lesson;
    const layout = timelineAt({ board: lesson.position, moves: 0, undos: 0 });
    this.start = lesson.opening.reduce((timeline, move) => this.#after(timeline, move), layout);
    let timeline = this.start;
    for (const [move, why] of lesson.solution) {
      const { board } = timeline;
      const step = rules.read(board, move);
      this.#line.set(shapeOf(board), { board, why, step: "text" in step ? step : undefined });
      timeline = this.#after(timeline, move);
    }
  }

  /**
   * The solution's next move, else a short way of the player's own, else back towards the solution.
   * @param {Board} board
   * @returns {Advice}
   */
  advise(board) {
    const known = this.#line.get(shapeOf(board));
    if (known) return { why: known.why, step: known.step && this.#translated(known.step, known.board, board) };
    const step = this.#search(board);
    if (step) return { why: `You took another way, and it still works. ${this.lesson.reminder}`, step };
    return { why: "The task has become harder from here. Go back a move, or use Restart Step." };
  }

  /**
   * Words for a legal move that has not reached the goal.
   * @param {Board} before
   * @param {Step} step
   */
  remark(before, step) {
    const board = apply(before, step);
    if (this.#line.has(shapeOf(board))) return "";
    if (!this.#steps(board).length) return "No moves are left. That happens to everyone: Undo takes you back.";
    if (!this.#line.has(shapeOf(before))) return "";
    const { detours } = this.lesson;
    const kind = kindOf(before, step.target);
    return detours[`${movedBy(before, step)[0]} ${kind}`] ?? detours[kind] ?? "That is allowed. Carry on, or Undo if it was not what you meant.";
  }

  /**
   * @param {Timeline} timeline
   * @param {string} move
   */
  #after(timeline, move) {
    const next = advance(this.rules, timeline, move === "undo" ? { type: "undo" } : { type: "move", move, auto: false });
    if (!next) throw new Error(`The lesson's move ${move} is not legal.`);
    return next;
  }

  /**
   * The same move on a board where the player chose other cells or empty columns.
   * @param {Step} step
   * @param {Board} written
   * @param {Board} board
   */
  #translated(step, written, board) {
    const source = spotsOf(board).get(movedBy(written, step)[0])?.pile;
    const outcome = shapeOf(apply(written, step));
    return this.#steps(board).find((each) => each.source === source && shapeOf(apply(board, each)) === outcome);
  }

  /**
   * @param {Board} from
   * @returns {Step | undefined} the first move of a shortest way to the goal
   */
  #search(from) {
    /** @type {Map<string, { board: Board, first?: Step }>} */
    const found = new Map([[shapeOf(from), { board: from }]]);
    for (const { board, first } of found.values()) {
      for (const step of this.#steps(board)) {
        const next = apply(board, step);
        const shape = shapeOf(next);
        if (found.has(shape)) continue;
        if (isReached(this.lesson.goal, next)) return first ?? step;
        found.set(shape, { board: next, first: first ?? step });
      }
      if (found.size > SEARCHED_POSITIONS) break;
    }
    return undefined;
  }

  /** @param {Board} board */
  #steps(board) {
    return sourcesOf(board).flatMap((source) => {
      const counts = Array.from({ length: this.rules.topRun(cardsIn(board, source)) }, (_, index) => index + 1);
      return [HOME, ...COLUMNS, ...cellsOf(board)]
        .flatMap((target) => counts.map((count) => this.rules.resolve(board, { source, target, count })))
        .filter((step) => "text" in step);
    });
  }
}

/**
 * A destination as a lesson's `detours` name it.
 * @param {Board} board
 * @param {string} target
 */
function kindOf(board, target) {
  if (target === HOME) return "home";
  if (isCell(target)) return "cell";
  return cardsIn(board, target).length ? "column" : "empty";
}
