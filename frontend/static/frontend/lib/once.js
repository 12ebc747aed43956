// This script is on every page. After a click that sends a form, makes something or opens a dialog,
// it drops the rest of a double click, wherever that lands: the page may have changed under the pointer.
{
  // Double taps are recognised by time and distance, because not every browser counts a finger's taps.
  const DOUBLE_TAP_MS = 400;
  const DOUBLE_TAP_PIXELS = 30;

  let isSpent = false;
  let isFinger = false;
  /** @type {MouseEvent | null} */
  let first = null;

  /** @param {MouseEvent} click */
  const isRepeat = ({ detail, timeStamp, x, y }) =>
    detail > 1 ||
    (isFinger && !!first && timeStamp - first.timeStamp < DOUBLE_TAP_MS && Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PIXELS);

  /** @param {MouseEvent | null} click */
  const isOnBoard = (click) => click?.target instanceof Element && !!click.target.closest(".board");

  /** @param {Event} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  for (const type of ["submit", "spent"]) addEventListener(type, () => (isSpent = true), true);
  addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType === "touch"), true);
  addEventListener("keydown", (event) => isSpent && event.repeat && event.key === "Enter" && drop(event), true);
  addEventListener(
    "click",
    (click) => {
      // A move can bring up a notice, whose button then lies under the finger.
      const hasLeftBoard = isOnBoard(first) && !isOnBoard(click) && click.detail > 0;
      if ((isSpent || hasLeftBoard) && isRepeat(click)) return drop(click);
      isSpent = false;
      first = click;
    },
    true,
  );
}
