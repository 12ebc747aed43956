// This module remembers the deals that the server said are sealed for a contest, so that the device's solver leaves them alone too.

import { load, save } from "../lib/storage.js";

const MOST_KEPT = 100;

/** @returns {number[]} */
const sealed = () => load("sealed-deals") ?? [];

/** @param {number} deal */
export const isSealed = (deal) => sealed().includes(deal);

/**
 * @param {number | null} deal
 * @param {boolean} isSealedNow what the server has just shown, by refusing help or by giving it
 */
export function noteSeal(deal, isSealedNow) {
  if (deal === null || isSealed(deal) === isSealedNow) return;
  save("sealed-deals", isSealedNow ? [deal, ...sealed()].slice(0, MOST_KEPT) : sealed().filter((other) => other !== deal));
}
