import { apply } from "../../board/rules/piles.js";
import { advance, timelineAt } from "../../board/rules/timeline.js";
import { isOverspent, isReached, spoiltPair } from "./goal.js";
import { whatIsLeft, whySpoilt } from "./goal-words.js";
import { findWay } from "./pathfinder.js";
import { shapeOf, stepsOf } from "./positions.js";
import { Verdicts } from "./verdicts.js";

/** @import { Rules } from "../../board/rules/rules.js" */
/** @import { Solve } from "./verdicts.js" */

const DOUBTS = {
  unsolvable: "The game cannot be won from here. Undo until it can, or use Restart Step.",
  unknown: "The solver cannot tell whether the game can be won from here. Undo, and try another way.",
  failed: "The solver did not start, so only the hint's own way can be checked. Undo, or reload the page.",
};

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
  #verdicts;

  /**
   * @param {Rules} rules
   * @param {Lesson} lesson
   * @param {Solve} solve is asked only about a real position, once the player leaves the solution
   */
  constructor(rules, lesson, solve) {
    this.#verdicts = new Verdicts(solve);
    this.rules = rules;
    this.lesson = lesson;
    const layout = timelineAt({ board: lesson.position, moves: 0, undos: 0 });
    this.start = lesson.opening.reduce((timeline, move) => this.#after(timeline, move), layout);
    let timeline = this.start;
    this.#verdicts.markWinnable(timeline.board);
    for (const [move, why] of lesson.solution) {
      const shape = shapeOf(timeline.board);
      timeline = this.#after(timeline, move);
      this.#verdicts.markWinnable(timeline.board);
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
   * Returns whether the goal is reached, in a game that can still be won.
   * @param {Board} board
   */
  isDone(board) {
    return isReached(this.lesson.goal, board) && (!this.lesson.is_real || this.#verdicts.of(board) === "solved");
  }

  /**
   * Returns whether the player may move on. At the goal, or with too many cells filled, only Undo is left.
   * @param {Board} board
   */
  allowsMoves(board) {
    return !isReached(this.lesson.goal, board) && !isOverspent(this.lesson.goal, board);
  }

  /**
   * Returns whether `judge` has more to find out about a position.
   * @param {Board} board
   */
  needsJudging(board) {
    return this.lesson.is_real && (this.#verdicts.of(board) ?? "failed") === "failed";
  }

  /**
   * Finds out whether the game can still be won, which `isDone` and `remark` then take into account.
   * @param {Board} board
   */
  async judge(board) {
    if (this.needsJudging(board)) await this.#verdicts.judge(board);
  }

  /**
   * Returns the remark on a position. The starting position has none, because the lesson's text introduces it.
   * @param {Board} board
   */
  remark(board) {
    const { rules, lesson } = this;
    if (this.isDone(board)) return lesson.praise;
    if (this.isStart(board)) return "";
    const shape = shapeOf(board);
    const words = this.#detours.get(shape) ?? this.#deadEnd(board);
    if (words) return words;
    if (this.needsJudging(board)) return "Checking…";
    const allowed = lesson.is_real ? "The game can still be won." : "That is allowed.";
    return `${this.#reasons.has(shape) ? "Good." : allowed} ${whatIsLeft(rules, lesson.goal, board)}`;
  }

  /**
   * Advises the solution's next move, else another way to the goal, else an undo towards the solution.
   * @param {Board} board
   * @returns {Promise<Advice>}
   */
  async advise(board) {
    const { rules, lesson } = this;
    await this.judge(board);
    const shape = shapeOf(board);
    const written = this.#reasons.get(shape);
    const deadEnd = this.#deadEnd(board);
    if (!written && !deadEnd && !this.#onward.has(shape)) await this.#learnWay(board);
    const step = stepsOf(rules, board).find((each) => shapeOf(apply(board, each)) === this.#onward.get(shape));
    if (written) return { why: written, step };
    if (step) return { why: `There is a way on from here. ${whatIsLeft(rules, lesson.goal, board)}`, step };
    return { why: deadEnd ?? "The hint finds no short way from here. Go back a move, or use Restart Step." };
  }

  /**
   * @param {Board} board
   * @returns {string | undefined} why only Undo helps, where that is known
   */
  #deadEnd(board) {
    const { rules, lesson } = this;
    const pair = spoiltPair(rules, lesson.goal, board);
    if (pair) return whySpoilt(rules, pair, board);
    if (isOverspent(lesson.goal, board)) return "That fills a cell that this task must do without. Undo, and look for a place in a column.";
    if (!stepsOf(rules, board).length) return "No moves are left. That happens to everyone: Undo takes you back.";
    const verdict = this.#verdicts.of(board);
    if (!verdict || verdict === "solved") return undefined;
    return (isReached(lesson.goal, board) ? "That meets the task, but does not count. " : "") + DOUBTS[verdict];
  }

  /** @param {Board} board */
  async #learnWay(board) {
    const way = findWay(this.rules, this.lesson.goal, board, this.#retreats);
    const end = way.at(-1);
    if (!end) return;
    await this.judge(end);
    if (!this.isDone(end)) return;
    for (const each of way) this.#verdicts.markWinnable(each);
    const shapes = way.map(shapeOf);
    for (let index = 0; index + 1 < shapes.length && !this.#onward.has(shapes[index]); index += 1) {
      this.#onward.set(shapes[index], shapes[index + 1]);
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
