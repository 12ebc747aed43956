import { viewer } from "./viewer.js";

// This module wraps localStorage, which can be full or forbidden. The game then goes on without it.

/**
 * @param {string} key
 * @returns {any} null if nothing readable is there
 */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(`freecell.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets the key
 */
export function save(key, value) {
  // A tab that is still open after signing out must not put anything back.
  if (viewer.account && load("account") !== viewer.account) return;
  try {
    if (value === null) localStorage.removeItem(`freecell.${key}`);
    else localStorage.setItem(`freecell.${key}`, JSON.stringify(value));
  } catch {
    // The storage is full or forbidden, so the value is not kept.
  }
}
