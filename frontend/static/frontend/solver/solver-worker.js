// This script runs the solver in a Web Worker. `local-solver.js` is the page's side.

import { Engine } from "./engine.js";

// After searching for this long, the worker reads its messages, one of which may cancel the search.
const SLICE_MS = 8;

/** @type {Promise<Engine>} */
let loading;
/** This settles when the searches asked for so far have ended. They take turns, because they share one workspace. */
let queue = Promise.resolve();
/** @type {Set<number>} the jobs that have been neither answered nor cancelled */
const wanted = new Set();

addEventListener("message", (/** @type {MessageEvent<SolverRequest>} */ { data }) => {
  if (data.type === "load") {
    loading = load(data.url);
    loading.catch((error) => answer({ failure: error.message }));
  } else if (data.type === "cancel") {
    wanted.delete(data.id);
  } else {
    wanted.add(data.id);
    if (data.type === "deal" || data.type === "tables") run(data);
    else queue = queue.then(() => run(data));
  }
});

/** @param {string} url */
async function load(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} was answered with ${response.status}.`);
  return Engine.load(await response.arrayBuffer());
}

/** @param {SolverJob & { id: number }} job */
async function run(job) {
  const { id } = job;
  try {
    const working = work(await loading, job);
    let sliceEnd = performance.now() + SLICE_MS;
    while (wanted.has(id)) {
      const { done, value } = working.next();
      if (done) return answer({ id, result: value });
      if (performance.now() < sliceEnd) continue;
      await afterWaitingMessages();
      sliceEnd = performance.now() + SLICE_MS;
    }
  } catch (error) {
    answer({ id, failure: error instanceof Error ? error.message : String(error) });
  } finally {
    wanted.delete(id);
  }
}

/**
 * Does a job, and yields wherever it may be cancelled.
 * @param {Engine} engine
 * @param {SolverJob} job
 * @returns {Generator<void, unknown>}
 */
function* work(engine, job) {
  switch (job.type) {
    case "tables":
      return engine.tables;
    case "deal":
      return engine.deal(job.number, job.cells);
    case "random_winnable":
      return yield* randomWinnable(engine, job.cells);
    case "most_promising":
      return engine.mostPromising(job.board);
    case "solve": {
      const { hint } = engine.tables.budgets.ordinary;
      const { steps = hint.steps, shortening = hint.shortening, seconds = hint.seconds } = job.budget;
      return yield* engine.solve(job.board, { steps, shortening, seconds });
    }
  }
}

/**
 * @param {Engine} engine
 * @param {number} cells
 */
function* randomWinnable(engine, cells) {
  const { deals, budgets } = engine.tables;
  while (true) {
    const number = 1 + Math.floor(Math.random() * deals.last_common);
    const { verdict } = yield* engine.solve(engine.deal(number, cells), budgets.drawing[cells]);
    if (verdict === "solved") return number;
  }
}

/** Lets the event loop take a turn. A timer would do so too, but waits at least 4 ms. */
function afterWaitingMessages() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).then(() => port1.close());
}

/** @param {SolverAnswer} message */
function answer(message) {
  postMessage(message);
}
