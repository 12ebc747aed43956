// This module reads and writes moves in the game's notation, such as `3a`.

const MOVE = /^([1-8a-dh])([1-8a-dh])(?:v([1-9a-f]))?$/;

/**
 * @param {string} text
 * @returns {Move | null}
 */
export function parseMove(text) {
  const match = MOVE.exec(text.trim().toLowerCase());
  if (!match) return null;
  const [, source, target, count] = match;
  return { source, target, count: count ? parseInt(count, 16) : undefined };
}

/** @param {Move} move */
export function spell({ source, target, count = 1 }) {
  return source + target + (count > 1 ? `v${count.toString(16)}` : "");
}
