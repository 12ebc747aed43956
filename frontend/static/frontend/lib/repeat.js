/**
 * Run a task now and then for as long as the page is in sight, and at once when it comes back.
 * @param {() => Promise<unknown>} task
 * @param {number} everyMs
 * @returns {() => void} stops it
 */
export function repeatWhileSeen(task, everyMs) {
  const listening = new AbortController();
  const { signal } = listening;
  let timer = 0;
  let isRunning = false;

  async function run() {
    clearTimeout(timer);
    if (isRunning || document.hidden || signal.aborted) return;
    isRunning = true;
    try {
      await task();
    } finally {
      isRunning = false;
      timer = setTimeout(run, everyMs);
    }
  }

  document.addEventListener("visibilitychange", run, { signal });
  timer = setTimeout(run, everyMs);
  return () => listening.abort();
}
