// This module stores play that the server has yet to hear of. Each account has its own keys, which signing out
// does not remove, so nothing is lost and no other account sees it.

import { viewer } from "../lib/viewer.js";

const prefixOf = (/** @type {number | string | null} */ account) => `freecell-games.${account ?? "guest"}.`;
const PREFIX = prefixOf(viewer.account);
const BEING_DELETED = "freecell.being-deleted";

/** @type {Map<string, unknown>} the values that the storage refused, which last only as long as this page */
const inMemory = new Map();

/** @param {string} prefix */
function storedNames(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

export const deviceStore = {
  /** Whether something could not be stored, because the storage is full or forbidden. */
  get isFailing() {
    return inMemory.size > 0;
  },

  names: () => [...new Set([...storedNames(PREFIX), ...inMemory.keys()])],

  /**
   * @param {string} name
   * @returns {any} null if nothing readable is there
   */
  load(name) {
    try {
      return inMemory.get(name) ?? JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
    } catch {
      return null;
    }
  },

  /**
   * @param {string} name
   * @param {unknown} value null forgets the name
   */
  save(name, value) {
    inMemory.delete(name);
    try {
      if (value === null) localStorage.removeItem(PREFIX + name);
      else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    } catch {
      if (value !== null) inMemory.set(name, structuredClone(value));
    }
  },
};

// Leaving the page would lose what is only in memory, so the browser asks first.
addEventListener("beforeunload", (leaving) => deviceStore.isFailing && leaving.preventDefault());

/** Has this account's games removed from the device, if the next page shows that the account was deleted. */
export function forgetIfDeleted() {
  if (storedNames(PREFIX).length) sessionStorage.setItem(BEING_DELETED, String(viewer.account));
}

function forgetDeletedAccount() {
  const account = sessionStorage.getItem(BEING_DELETED);
  sessionStorage.removeItem(BEING_DELETED);
  if (!account || viewer.account) return;
  for (const name of storedNames(prefixOf(account))) localStorage.removeItem(prefixOf(account) + name);
}

/**
 * Moves every key that begins with one prefix to another.
 * @param {string} from
 * @param {string} to
 */
function moveKeys(from, to) {
  for (const name of storedNames(from)) {
    const text = localStorage.getItem(from + name);
    if (text) localStorage.setItem(to + name, text);
    localStorage.removeItem(from + name);
  }
}

try {
  forgetDeletedAccount();
  // Earlier releases kept unsent commands in the ordinary storage.
  moveKeys("freecell.outbox.", `${PREFIX}outbox.`);
  // A guest's games go to the account that has signed in, as they do on the server.
  if (viewer.account) moveKeys(prefixOf(null), PREFIX);
} catch {
  // The storage is full or forbidden. What is in it stays there, and the next page tries again.
}
