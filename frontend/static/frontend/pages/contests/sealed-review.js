// This module manages the note that a contest's review is sealed. It polls, because a host can close the
// contest at any moment.

import { repeatWhileSeen } from "../../lib/repeat.js";
import { explain, get } from "../../net/api.js";

const EVERY_MS = 5000;

export const isSealed = () => !!document.getElementById("sealed");

/** Removes the note once the review has opened. */
export function followSeal(onOpened = () => {}) {
  const note = document.getElementById("sealed");
  if (!note) return;
  const check = async () => {
    /** @type {Contest | string} */
    const contest = await get(`contests/${note.dataset.contest}`).catch(explain);
    if (typeof contest === "string" || contest.sealed) return;
    stop();
    note.remove();
    onOpened();
  };
  const stop = repeatWhileSeen(check, EVERY_MS);
  check();
}
