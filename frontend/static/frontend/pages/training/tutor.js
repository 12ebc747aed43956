import { apply } from "../../board/rules/piles.js";
import { advance, timelineAt } from "../../board/rules/timeline.js";
import { isReached, spoiltPair } from "./goal.js";
import { whatIsLeft, whySpoilt } from "./goal-words.js";
import { findWay } from "./pathfinder.js";
import { shapeOf, stepsOf } from "./positions.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/**
 * The tutor knows the ways to one lesson's goal, and what to say at each position. It does not touch the DOM.
 * It uses the lesson's own words where they describe the position, and otherwise builds a sentence from the board.
 */
export class Tutor {
  /** @type {Map<string, string>} the solution's reasons, by shape */
  #reasons = new Map();
  /** @type {Map<string, string>} the words for detours, by shape */
  #detours = new Map();
  /** @type {Set<string>} the shapes at which the solution undoes */
  #retreats = new Set();
  /** @type {Map<string, string>} the shape that the hint leads to from each. It never changes, so hints cannot go round in a circle. */
  #onward = new Map();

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
      const shape = shapeOf(timeline.board);
      timeline = this.#after(timeline, move);
      this.#reasons.set(shape, why);
      if (move === "undo") this.#retreats.add(shape);
      else this.#onward.set(shape, shapeOf(timeline.board));
    }
    for (const [move, words] of Object.entries(lesson.detours)) this.#detours.set(shapeOf(this.#after(layout, move).board), words);
  }

  /** @param {Board} board */
  isStart(board) {
    return shapeOf(board) === shapeOf(this.start.board);
  }

  /**
   * Returns the remark on a position. The starting position has none, because the lesson's text introduces it.
   * @param {Board} board
   */
  remark(board) {
    const { rules, lesson } = this;
    if (isReached(lesson.goal, board)) return lesson.praise;
    if (this.isStart(board)) return "";
    const shape = shapeOf(board);
    const words = this.#detours.get(shape) ?? this.#deadEnd(board);
    return words ?? `${this.#reasons.has(shape) ? "Good." : "That is allowed."} ${whatIsLeft(rules, lesson.goal, board)}`;
  }

  /**
   * Advises the solution's next move, else another way to the goal, else an undo towards the solution.
   * @param {Board} board
   * @returns {Advice}
   */
  advise(board) {
    const { rules, lesson } = this;
    const shape = shapeOf(board);
    const written = this.#reasons.get(shape);
    const deadEnd = this.#deadEnd(board);
    if (!written && !deadEnd && !this.#onward.has(shape)) this.#learnWay(board);
    const step = stepsOf(rules, board).find((each) => shapeOf(apply(board, each)) === this.#onward.get(shape));
    if (written) return { why: written, step };
    if (step) return { why: `There is a way on from here. ${whatIsLeft(rules, lesson.goal, board)}`, step };
    return { why: deadEnd ?? "The hint finds no short way from here. Go back a move, or use Restart Step." };
  }

  /**
   * @param {Board} board
   * @returns {string | undefined} why only Undo helps, where that is plain to see
   */
  #deadEnd(board) {
    const pair = spoiltPair(this.rules, this.lesson.goal, board);
    if (pair) return whySpoilt(this.rules, pair, board);
    if (!stepsOf(this.rules, board).length) return "No moves are left. That happens to everyone: Undo takes you back.";
    return undefined;
  }

  /** @param {Board} board */
  #learnWay(board) {
    const way = findWay(this.rules, this.lesson.goal, board, this.#retreats);
    for (let index = 0; index + 1 < way.length && !this.#onward.has(way[index]); index += 1) {
      this.#onward.set(way[index], way[index + 1]);
    }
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
}
