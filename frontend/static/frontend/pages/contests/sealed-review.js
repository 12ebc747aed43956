// The note that a contest's review has yet to open. A host can close the contest at any moment.

import { repeatWhileSeen } from "../../lib/repeat.js";
import { explain, get } from "../../net/api.js";

const EVERY_MS = 5000;

export const isSealed = () => !!document.getElementById("sealed");

/** Takes the note away once it is no longer true. */
export function followSeal(onOpened = () => {}) {
  const note = document.getElementById("sealed");
  if (!note) return;
  const check = async () => {
    /** @type {Standings | string} */
    const contest = await get(`contests/${note.dataset.contest}`).catch(explain);
    if (typeof contest === "string" || contest.sealed) return;
    stop();
    note.remove();
    onOpened();
  };
  const stop = repeatWhileSeen(check, EVERY_MS);
  check();
}
