// This module keeps a tap quick. The frame that answers it draws only the cards, and all else follows once that is painted.

// A tab that is out of sight paints nothing, so the work waits no longer than this.
const LONGEST_WAIT_MS = 100;

/** @type {Set<() => void> | null} null unless a frame is awaited */
let waiting = null;
let timer = 0;
let frame = 0;

function catchUp() {
  const due = waiting ?? [];
  waiting = null;
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  for (const work of due) work();
}

/** Holds back whatever is given to `afterPaint`, until the next frame is painted. */
export function paintFirst() {
  catchUp();
  waiting = new Set();
  timer = setTimeout(catchUp, LONGEST_WAIT_MS);
  frame = requestAnimationFrame(() => {
    clearTimeout(timer);
    timer = setTimeout(catchUp);
  });
}

/**
 * Does the work now, or after the frame that `paintFirst` awaits. A function that is already waiting runs only once.
 * @param {() => void} work
 */
export function afterPaint(work) {
  if (waiting) waiting.add(work);
  else work();
}

// The next input must find the page up to date.
for (const type of ["pointerdown", "keydown"]) addEventListener(type, catchUp, true);
