import { grouped } from "../../lib/format.js";
import { ApiError, get } from "../../net/api.js";

/**
 * Fetches a difficulty's published collection. It is never cached, because a curator may publish at any moment.
 * @param {string} difficulty
 * @returns {Promise<Collection | null>} null if none is published
 */
export async function publishedCollection(difficulty) {
  try {
    return await get(`collections/${difficulty}`);
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return null;
    throw error;
  }
}

/** @param {Collection} collection */
export const progressThrough = ({ won, deals }) => `${grouped(won.length)} of ${grouped(deals.length)} won`;
