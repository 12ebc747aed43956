import { explain } from "../js/link/api.js";
import { upload } from "../js/preferences.js";
import { load, save } from "../js/storage.js";
import { viewer } from "../js/viewer.js";

const ofAccount = viewer.preferences?.lessons_done ?? [];

/**
 * The lessons finished on this device or, by this account, on any other.
 * @returns {Set<string>}
 */
export function lessonsDone() {
  const stored = load("lessons");
  return new Set([...(Array.isArray(stored) ? stored : []), ...ofAccount]);
}

/**
 * Also tells the account of any that it lacks, so a failed upload is made good by the next page.
 * @param {string[]} slugs
 */
export function remember(...slugs) {
  const done = [...new Set([...lessonsDone(), ...slugs])];
  save("lessons", done);
  if (viewer.account && done.length > ofAccount.length) upload({ lessons_done: done }).catch(explain);
}
