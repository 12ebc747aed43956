// This module manages the note that a contest's review is sealed. It polls, because a host can close the
// contest at any moment.

import { repeatWhileSeen } from "../../lib/repeat.js";
import { explain, get } from "../../net/api.js";

const EVERY_MS = 5000;
// A tournament's answer holds its standings, which cost the server more.
const TOURNAMENT_EVERY_MS = 30_000;

export const isSealed = () => !!document.getElementById("sealed");

/** Removes the note once the review has opened. */
export function followSeal(onOpened = () => {}) {
  const note = document.getElementById("sealed");
  const source = note?.dataset.source;
  if (!note || !source) return;
  const check = async () => {
    /** @type {Contest | Tournament | string} */
    const contest = await get(source).catch(explain);
    if (typeof contest === "string" || ("sealed" in contest ? contest.sealed : contest.status !== "closed")) return;
    stop();
    note.remove();
    onOpened();
  };
  const stop = repeatWhileSeen(check, source.startsWith("tournaments/") ? TOURNAMENT_EVERY_MS : EVERY_MS);
  check();
}
