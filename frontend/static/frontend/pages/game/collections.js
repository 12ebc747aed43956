// This module fetches the published collections, and remembers them for dealing with no server.

import { grouped } from "../../lib/format.js";
import { load, save } from "../../lib/storage.js";
import { ApiError, get } from "../../net/api.js";

const FRESH_MS = 60 * 60_000;
const MOST_MET_KEPT = 2000;

/**
 * Fetches a difficulty's published collection. It always asks, because a curator may publish at any moment.
 * @param {string} difficulty
 * @returns {Promise<Collection | null>} null if none is published
 */
export async function publishedCollection(difficulty) {
  const collection = await get(`collections/${difficulty}`).catch((error) => {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  });
  save(`collection.${difficulty}`, { deals: collection?.deals ?? [], met: collection?.met ?? [], seenAt: Date.now() });
  return collection;
}

/**
 * @param {string} difficulty
 * @returns {{ deals: number[], met: number[], seenAt: number } | null}
 */
export const lastSeenCollection = (difficulty) => load(`collection.${difficulty}`);

/**
 * Fetches the collections that this device has not seen lately.
 * @param {Record<string, Difficulty>} difficulties
 */
export function refreshCollections(difficulties) {
  const isStale = (/** @type {string} */ key) => Math.abs(Date.now() - (lastSeenCollection(key)?.seenAt ?? 0)) > FRESH_MS;
  return Promise.all(Object.keys(difficulties).filter((key) => difficulties[key].rated && isStale(key)).map(publishedCollection));
}

/** @returns {number[]} the deals that were opened on this device, earliest first */
const metHere = () => load("deals-met") ?? [];

/** @param {number} deal */
export function noteMet(deal) {
  save("deals-met", [...metHere().filter((other) => other !== deal), deal].slice(-MOST_MET_KEPT));
}

/**
 * Returns the first deal of a collection that the player has not met, or else the one that this device showed longest ago.
 * @param {{ deals: number[], met: number[] }} collection
 * @returns {number | undefined}
 */
export function nextOfCollection({ deals, met }) {
  const here = metHere();
  const notHere = deals.filter((deal) => !here.includes(deal));
  return notHere.find((deal) => !met.includes(deal)) ?? notHere[0] ?? here.find((deal) => deals.includes(deal));
}

/** @param {Collection} collection */
export const progressThrough = ({ won, deals }) => `${grouped(won.length)} of ${grouped(deals.length)} won`;
