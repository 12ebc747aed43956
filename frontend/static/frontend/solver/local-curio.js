import { COLUMNS, HOME, apply, cardsIn, cellsOf, isCell, isColumn, sourcesOf } from "../board/rules/piles.js";
import { localSolver } from "./local-solver.js";
import { Plan, keyOf } from "./plan.js";

/** @import { Rules } from "../board/rules/rules.js" */
/** @typedef {[key: string, blanks?: Record<string, string | number>]} Sentence a key of the server's sentences, and its blanks */

const NO_DETAILS = { move: null, cards: [], goal: null, moves_to_win: null, rewind: null, rewind_moves: null, can_deepen: false, trap: null };

/** @type {Partial<Record<Hint["verdict"], { verdict: Hint["verdict"], sentences: Sentence[] }>>} */
const WITHOUT_MOVE = {
  winning: { verdict: "winning", sentences: [["still_winnable"]] },
  suggestion: { verdict: "unknown", sentences: [["undecided"]] },
};

/** This class gives Curio's verdict and move without the server. It gives no reasons, which only the server can find. */
export class LocalCurio {
  #rules;
  #solver;
  /** @type {Plan | null} */
  #plan = null;

  /**
   * @param {Rules} rules
   * @param {Pick<typeof localSolver, "solve" | "mostPromising" | "tables">} solver
   */
  constructor(rules, solver = localSolver) {
    this.#rules = rules;
    this.#solver = solver;
  }

  /**
   * @param {Timeline} timeline
   * @param {{ deeper?: boolean, verdictOnly?: boolean, signal?: AbortSignal }} options
   * @returns {Promise<CurioAdvice>}
   */
  async advise(timeline, { deeper = false, verdictOnly = false, signal } = {}) {
    const { budgets, words } = await this.#solver.tables();
    signal?.throwIfAborted();
    const judged = await this.#judge(timeline, deeper ? budgets.deeper : budgets.ordinary, signal);
    const { sentences, ...advice } = (verdictOnly && WITHOUT_MOVE[judged.verdict]) || judged;
    return {
      ...NO_DETAILS,
      ...advice,
      explanation: sentences.map((sentence) => this.#inWords(words, sentence)).join(" "),
      can_deepen: judged.verdict === "suggestion" && !deeper,
    };
  }

  /**
   * @param {Timeline} timeline
   * @param {CurioEffort} effort
   * @param {AbortSignal} [signal]
   * @returns {Promise<Partial<CurioAdvice> & { verdict: Hint["verdict"], sentences: Sentence[] }>}
   */
  async #judge(timeline, effort, signal) {
    const { board } = timeline;
    const rest = this.#plan?.restFrom(board);
    if (rest) return this.#winning(board, rest);

    const { verdict, moves } = await this.#solver.solve(board, { ...effort.hint, signal });
    if (verdict === "solved") {
      this.#plan = new Plan(this.#rules, board, moves);
      return this.#winning(board, moves);
    }
    const steps = this.#legalSteps(board);
    if (verdict === "unknown" && steps.length) {
      const { sentences, ...advice } = this.#about(board, await this.#promising(timeline, steps, signal));
      return { ...advice, verdict: "suggestion", sentences: [["no_win_found"], ...sentences] };
    }
    const deadEnd = steps.length ? "lost" : "blocked";
    const rewind = await this.#undosToWinnable(timeline, effort.looking_back, signal);
    if (!rewind) return { verdict: deadEnd, sentences: [[deadEnd]] };
    const undone = timeline.line.slice(-rewind).flat().length;
    const wayBack = undone === 1 ? "winnable_before_move" : "winnable_before_moves";
    return { verdict: deadEnd, rewind, rewind_moves: undone, sentences: [[deadEnd], [wayBack, { moves: undone }]] };
  }

  /**
   * @param {Board} board
   * @param {string[]} moves empty if the game is won already
   */
  #winning(board, moves) {
    const advice = moves.length ? this.#about(board, moves[0]) : { sentences: [] };
    return { ...advice, verdict: /** @type {const} */ ("winning"), moves_to_win: moves.length };
  }

  /**
   * Returns a move, its cards, and the sentence that tells the player to make it.
   * @param {Board} board
   * @param {string} move
   * @returns {{ move: string, cards: Card[], sentences: Sentence[] }}
   */
  #about(board, move) {
    const { source, target, count } = this.#step(board, move);
    const cards = cardsIn(board, source).slice(-count);
    const onto = cardsIn(board, target).at(-1) ?? "";
    const toColumn = `move_${["card", "pair"][count - 1] ?? "run"}_${onto ? "onto" : "to_empty"}`;
    const key = target === HOME ? "send_home" : isCell(target) ? "move_to_cell" : toColumn;
    return { move, cards, sentences: [[key, { card: cards[0], count: count - 1, onto }]] };
  }

  /**
   * Picks the best-looking move, avoiding positions that the player has been in if it can.
   * @param {Timeline} timeline
   * @param {Step[]} steps
   * @param {AbortSignal} [signal]
   */
  async #promising({ board, earlier }, steps, signal) {
    const best = await this.#solver.mostPromising(board, { signal });
    const moves = [...best.slice(0, 1), ...steps.map(({ text }) => text)];
    const visited = new Set([...earlier, board].map(keyOf));
    return moves.find((move) => !visited.has(keyOf(apply(board, this.#step(board, move))))) ?? moves[0];
  }

  /**
   * Returns how many undos reach the last position known to be winnable, or 0 if there is none.
   * @param {Timeline} timeline
   * @param {SolverBudget} budget
   * @param {AbortSignal} [signal]
   */
  async #undosToWinnable({ earlier }, budget, signal) {
    // A lost game stays lost, so the winnable positions come first and can be bisected.
    let [winnable, end] = [0, earlier.length];
    while (winnable < end) {
      const middle = (winnable + end) >> 1;
      const { verdict } = await this.#solver.solve(earlier[middle], { ...budget, signal });
      if (verdict === "solved") winnable = middle + 1;
      else end = middle;
    }
    return winnable && earlier.length - winnable + 1;
  }

  /** @param {Board} board */
  #legalSteps(board) {
    const moves = sourcesOf(board).flatMap((source) =>
      [HOME, ...cellsOf(board), ...COLUMNS].flatMap((target) => {
        if (!isColumn(target) || cardsIn(board, target).length) return [{ source, target }];
        const length = this.#rules.topRun(cardsIn(board, source));
        return Array.from({ length }, (_, carried) => ({ source, target, count: carried + 1 }));
      }),
    );
    return moves.map((move) => this.#rules.resolve(board, move)).filter((step) => "text" in step);
  }

  /**
   * @param {Board} board
   * @param {string} move one that is known to be legal
   */
  #step(board, move) {
    return /** @type {Step} */ (this.#rules.read(board, move));
  }

  /**
   * @param {CurioWords} words
   * @param {Sentence} sentence
   */
  #inWords({ sentences, blank_forms, numbers }, [key, blanks = {}]) {
    return sentences[key].replace(/\{(\w+)\}/g, (_, name) => {
      const value = blanks[name];
      if (blank_forms[name] === "card") return this.#rules.name(String(value));
      const isWord = blank_forms[name] === "number" && Number(value) >= 1 && Number(value) <= 10;
      return isWord ? numbers[Number(value) - 1] : String(value);
    });
  }
}
