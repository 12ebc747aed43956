const TICK_MS = 1000;

/**
 * Gives the time left in the words of `span` in `frontend/contests/wording.py`.
 * @param {number} leftMs
 */
function span(leftMs) {
  const total = Math.max(Math.ceil(leftMs / 60_000), 0);
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  if (hours >= 48) return `${Math.round(hours / 24)} days`;
  return hours ? `${hours} h ${minutes} min` : `${minutes} min`;
}

/** This counts down to a contest's close from the server's clock, since the device's may be wrong. */
export class TimeLeft {
  #timer = 0;

  /** @param {(words: string) => void} show */
  constructor(show) {
    this.show = show;
  }

  /** @param {Contest} contest */
  countTo({ closes_at, now }) {
    const end = Date.now() + Date.parse(closes_at) - Date.parse(now);
    const tick = () => this.show(span(end - Date.now()));
    this.stop();
    this.#timer = setInterval(tick, TICK_MS);
    tick();
  }

  stop() {
    clearInterval(this.#timer);
  }
}
