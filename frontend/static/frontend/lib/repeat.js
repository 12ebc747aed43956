/**
 * Runs a task at intervals while the page is visible, and at once when it becomes visible again.
 * @param {() => Promise<unknown>} task
 * @param {number} everyMs
 * @returns {() => void} a function that stops the repeating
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
