import { repeatWhileSeen } from "../../lib/repeat.js";
import { FreshParts } from "./fresh-parts.js";

/**
 * Renews the `data-fresh` parts at intervals. It is for pages that list many contests, which no one socket covers.
 * @param {number} everyMs
 * @returns {() => void} a function that stops the refreshing
 */
export function keepFresh(everyMs) {
  const parts = new FreshParts();
  return repeatWhileSeen(async () => parts.renew(), everyMs);
}
