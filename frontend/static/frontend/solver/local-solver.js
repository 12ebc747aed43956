/** This class runs the server's solver on the device, in a worker. The page must include `parts/solver.html`. */
class LocalSolver {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, { resolve: (result: any) => void, reject: (reason: unknown) => void }>} */
  #waiting = new Map();
  #lastId = 0;
  /** @type {SolverTables | null} */
  #tables = null;

  /** Fetches and starts the solver, so that its first real use does not wait for that. */
  warmUp() {
    // A failure here is reported by the first real use, which tries again.
    this.tables().catch(() => {});
  }

  /**
   * @param {number} number
   * @param {number} cells
   * @returns {Promise<Board>}
   */
  deal(number, cells) {
    return this.#ask({ type: "deal", number, cells });
  }

  /**
   * Returns the number of a common deal that the solver has just won.
   * @param {number} cells
   * @returns {Promise<number>}
   */
  randomWinnable(cells) {
    return this.#ask({ type: "random_winnable", cells });
  }

  /**
   * Searches with a hint's budget, unless given another. A winning line has been replayed through the rulebook.
   * @param {Board} board
   * @param {Partial<SolverBudget> & { signal?: AbortSignal }} options
   * @returns {Promise<SolverOutcome>}
   */
  solve(board, { signal, ...budget } = {}) {
    return this.#ask({ type: "solve", board, budget }, signal);
  }

  /**
   * Returns the first moves towards the best-looking position nearby. They may lose.
   * @param {Board} board
   * @param {{ signal?: AbortSignal }} options
   * @returns {Promise<string[]>}
   */
  mostPromising(board, { signal } = {}) {
    return this.#ask({ type: "most_promising", board }, signal);
  }

  /**
   * Returns the tables that come with the solver, such as Curio's budgets and sentences.
   * @returns {Promise<SolverTables>}
   */
  async tables() {
    return (this.#tables ??= await this.#ask({ type: "tables" }));
  }

  /**
   * @param {SolverJob} job
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  async #ask(job, signal) {
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const worker = (this.#worker ??= this.#start());
    worker.postMessage({ ...job, id });
    const cancel = () => {
      worker.postMessage({ type: "cancel", id });
      this.#waiting.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", cancel);
    try {
      return await new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
    } finally {
      this.#waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
    }
  }

  #start() {
    const files = document.getElementById("solver-files")?.dataset;
    if (!files?.worker) throw new Error("This page does not include parts/solver.html.");
    const worker = new Worker(files.worker, { type: "module" });
    worker.onerror = () => this.#giveUp(worker);
    worker.onmessage = (/** @type {MessageEvent<SolverAnswer>} */ { data }) => {
      if ("result" in data) this.#waiting.get(data.id)?.resolve(data.result);
      else if (data.id) this.#waiting.get(data.id)?.reject(new Error(data.failure));
      else this.#giveUp(worker, data.failure);
    };
    worker.postMessage({ type: "load", url: files.module });
    return worker;
  }

  /**
   * Fails every waiting job. The next job starts a new worker.
   * @param {Worker} worker
   * @param {string} [cause]
   */
  #giveUp(worker, cause) {
    worker.terminate();
    this.#worker = null;
    for (const { reject } of this.#waiting.values()) reject(new Error("The solver could not be started on this device.", { cause }));
  }
}

export const localSolver = new LocalSolver();
