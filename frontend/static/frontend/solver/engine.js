import { SUITS, apply } from "../board/rules/piles.js";
import { Rules } from "../board/rules/rules.js";

/** This class calls the server's kernels, which `tools/make_browser_solver.py` has compiled into `solver.wasm`. */
export class Engine {
  #kernels;
  #bytes;
  #rules;

  /** @param {BufferSource} code the contents of `solver.wasm` */
  static async load(code) {
    const module = await WebAssembly.compile(code);
    const [section] = WebAssembly.Module.customSections(module, "tables");
    /** @type {SolverTables} */
    const tables = JSON.parse(new TextDecoder().decode(section));
    const { pages, stack_top } = tables.memory;
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const env = {
      __linear_memory: memory,
      __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, stack_top),
    };
    const { exports } = await WebAssembly.instantiate(module, { env });
    return new Engine(/** @type {SolverExports & WebAssembly.Exports} */ (exports), memory, tables);
  }

  /**
   * @param {SolverExports} kernels
   * @param {WebAssembly.Memory} memory
   * @param {SolverTables} tables
   */
  constructor(kernels, memory, tables) {
    this.tables = tables;
    this.#kernels = kernels;
    this.#bytes = new Uint8Array(memory.buffer);
    this.#rules = new Rules(tables.rulebook);
  }

  /**
   * @param {number} number
   * @param {number} cells
   * @returns {Board}
   */
  deal(number, cells) {
    const { fixed, most_cells } = this.tables.deals;
    if (!isBetween(cells, 0, most_cells)) throw new RangeError(`A game cannot have ${cells} cells.`);
    return {
      columns: Object.hasOwn(fixed, number) ? structuredClone(fixed[number]) : this.#shuffled(number),
      cells: Array(cells).fill(null),
      foundations: Object.fromEntries(SUITS.map((suit) => [suit, 0])),
    };
  }

  /**
   * Searches for a win, and yields between attempts. The engine has room for one search at a time.
   * @param {Board} board
   * @param {SolverBudget} budget
   * @returns {Generator<void, SolverOutcome>}
   */
  *search(board, { steps, shortening, seconds }) {
    const { won, lost, unfinished } = this.tables.endings;
    const deadline = seconds ? performance.now() + seconds * 1000 : Infinity;
    let ending = this.#advance(board.cells.length, steps, shortening, board);
    while (ending === unfinished) {
      yield;
      // With no steps left, the kernel ends the search, but keeps a line that it has found.
      ending = this.#advance(board.cells.length, performance.now() < deadline ? steps : 0, shortening);
    }
    if (ending === won) return { verdict: "solved", moves: this.#line() };
    return { verdict: ending === lost ? "unsolvable" : "unknown", moves: [] };
  }

  /**
   * Does what `search` does, and then replays any line through the rulebook.
   * @param {Board} board
   * @param {SolverBudget} budget
   * @returns {Generator<void, SolverOutcome>}
   */
  *solve(board, budget) {
    const outcome = yield* this.search(board, budget);
    if (outcome.verdict === "solved" && !this.wins(board, outcome.moves)) throw new Error("The solver's line does not win.");
    return outcome;
  }

  /**
   * Returns the first moves towards the best-looking position nearby. They may lose.
   * @param {Board} board
   */
  mostPromising(board) {
    const { glance, endings, memory, budgets } = this.tables;
    const ending = this.#advance(glance, budgets.ordinary.hint.steps, 0, board);
    if (ending !== endings.won) this.#kernels.spell_most_promising(memory.workspace);
    return this.#line();
  }

  /**
   * @param {Board} board
   * @param {string[]} moves
   */
  wins(board, moves) {
    for (const move of moves) {
      const step = this.#rules.read(board, move);
      if ("reason" in step) return false;
      board = apply(board, step);
    }
    return board.columns.every((cards) => !cards.length) && board.cells.every((card) => !card);
  }

  /** @param {number} number */
  #shuffled(number) {
    const { deals, memory } = this.tables;
    if (!isBetween(number, 1, deals.last)) throw new RangeError(`${number} is not a deal.`);
    const order = this.#bytes.subarray(memory.shuffled, memory.shuffled + deals.deck.length);
    order.set([...deals.deck.keys()]);
    this.#kernels.shuffle(memory.shuffled, BigInt(number));
    return deals.places.map((column) => column.map((place) => deals.deck[order[place]]));
  }

  /**
   * Makes a schedule's first attempt on `board`, or its next on the last board given.
   * @param {number} schedule
   * @param {number} steps
   * @param {number} shortening
   * @param {Board} [board]
   */
  #advance(schedule, steps, shortening, board) {
    const { memory, endings } = this.tables;
    const length = board ? this.#write(board) : 0;
    const ending = this.#kernels.advance(memory.workspace, BigInt(schedule), BigInt(steps), BigInt(shortening), BigInt(length));
    if (ending === endings.invalid) throw new RangeError(NOT_A_POSITION);
    return ending;
  }

  /**
   * Writes a board as `read_board` in the kernels reads it, and returns the text's length.
   * @param {Board} board
   */
  #write({ columns, cells }) {
    const { memory, deals } = this.tables;
    let text = "";
    for (const cards of columns) text += `${cards.join("")} `;
    for (const card of cells) text += card ?? "--";
    if (columns.length !== deals.places.length || text.length > LONGEST_BOARD) throw new RangeError(NOT_A_POSITION);
    for (let at = 0; at < text.length; at += 1) this.#bytes[memory.text + at] = text.charCodeAt(at);
    return text.length;
  }

  #line() {
    const { text, text_length } = this.tables.memory;
    const length = new DataView(this.#bytes.buffer).getUint32(text_length, true);
    // Every move is followed by a space.
    return DECODER.decode(this.#bytes.subarray(text, text + length)).split(" ").slice(0, -1);
  }
}

const DECODER = new TextDecoder();
const NOT_A_POSITION = "That is not a position of one whole deck.";
// The longest board has 52 cards, 4 empty cells and 8 spaces.
const LONGEST_BOARD = 120;

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
function isBetween(number, least, most) {
  return Number.isInteger(number) && number >= least && number <= most;
}
