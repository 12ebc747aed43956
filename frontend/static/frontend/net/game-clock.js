// This module estimates a game's playing time, as the server will work it out.

// The clock counts at most this long between two events, except in a contest.
export const LONGEST_GAP_MS = 5 * 60_000;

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
