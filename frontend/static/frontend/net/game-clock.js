// This module estimates a game's playing time, as the server will work it out.

// The clock counts at most this long between two events, except in a contest.
const LONGEST_GAP_MS = 5 * 60_000;
// The network's delay can put the page's clock this far ahead of a state.
const AGREEING_MS = 500;

/**
 * This is the page's clock for a game that the server has. It follows the server's clock, and also counts play that
 * the server cannot see, such as after a Resume with no network.
 */
export class GameClock {
  /** Whether this clock has counted time that the server has yet to add. */
  isAhead = false;

  #bankedMs;
  #bankedAt = performance.now();
  #isRunning = false;
  /** @type {{ ms: number, at: number } | null} the server's last reading, while its clock is known to be running */
  #server = null;
  /** Whether the connection has been lost, and whether the player has played here, since the server's last state. */
  #wasCutOff = false;
  #wasPlayed = false;
  #longestGapMs;

  /** @param {FullState} state */
  constructor({ elapsed_ms, contest }) {
    this.#bankedMs = elapsed_ms;
    this.#longestGapMs = contest ? Infinity : LONGEST_GAP_MS;
  }

  /** The playing time. A pause that cannot be sent does not stop the server's clock, which is the least that is saved. */
  get ms() {
    const since = (/** @type {number} */ at) => Math.min(performance.now() - at, this.#longestGapMs);
    const own = this.#bankedMs + (this.#isRunning ? since(this.#bankedAt) : 0);
    return Math.floor(Math.max(own, this.#server ? this.#server.ms + since(this.#server.at) : 0));
  }

  get isKnownToRunOnServer() {
    return !!this.#server;
  }

  /** Notes that the player did something when the clock read `ms`, and returns that reading. */
  notePlay(ms = this.ms) {
    this.#wasPlayed = true;
    this.#set(ms);
    return ms;
  }

  noteCutOff() {
    this.#wasCutOff = true;
  }

  /** @param {boolean} isRunning */
  run(isRunning) {
    if (isRunning !== this.#isRunning) this.#set(this.ms);
    this.#isRunning = isRunning;
  }

  /** Stops the clock, and takes the server's to have stopped too. */
  stop() {
    this.run(false);
    this.#set(this.ms);
    this.#server = null;
  }

  /**
   * Takes the server's time, unless this clock has counted play that the server could not see.
   * @param {State} state
   * @param {boolean} mayLead false if the server's time stands in any case
   */
  follow({ elapsed_ms, status }, mayLead) {
    const mayHaveMore = this.isAhead || (this.#wasCutOff && this.#wasPlayed);
    this.isAhead = mayLead && mayHaveMore && this.ms > elapsed_ms + AGREEING_MS;
    this.#set(this.isAhead ? this.ms : elapsed_ms);
    this.#server = status === "playing" || status === "blocked" ? { ms: elapsed_ms, at: performance.now() } : null;
    this.#wasCutOff = this.#wasPlayed = false;
  }

  /** @param {number} ms */
  #set(ms) {
    this.#bankedMs = ms;
    this.#bankedAt = performance.now();
  }
}

/**
 * Returns the playing time of a game that the server has yet to hear of, from the times of its commands.
 * @param {number} dealtAt
 * @param {Command[]} commands
 * @param {number} now
 */
export function timeOnDevice(dealtAt, commands, now) {
  let [elapsed, lastAt, isRunning] = [0, dealtAt, true];
  for (const { type, at = lastAt } of [...commands, { type: "now", at: now }]) {
    if (isRunning) elapsed += Math.min(Math.max(0, at - lastAt), LONGEST_GAP_MS);
    lastAt = Math.max(lastAt, at);
    isRunning = type !== "pause";
  }
  return elapsed;
}
