// This module keeps the server's last state of the latest solo games, so that they open with no network.
// Signing out removes them, because the server has them too.

import { noteHeldGames } from "../lib/held-games.js";
import { load, save } from "../lib/storage.js";

const MOST_KEPT = 8;

/** @returns {string[]} the ids of the games last opened or played on this device, latest first */
export const recentGames = () => load("recent-games") ?? [];

/** @param {string} id */
export function noteRecentGame(id) {
  const before = recentGames();
  if (before[0] === id) return;
  const ids = [id, ...before.filter((other) => other !== id)];
  for (const dropped of ids.splice(MOST_KEPT)) save(`state.${dropped}`, null);
  save("recent-games", ids);
  noteHeldGames(recentGames());
}

/**
 * @param {string} id
 * @returns {KeptState | null}
 */
export const keptState = (id) => load(`state.${id}`);

/**
 * Keeps the state of a recent game, unless another tab has kept a later one.
 * @param {FullState & Pick<KeptState, "playedMs">} state
 */
export function keepState(state) {
  if (!recentGames().includes(state.id) || (keptState(state.id)?.version ?? 0) > state.version) return;
  save(`state.${state.id}`, { ...state, keptAt: Date.now() });
}

/** @param {string} id */
export const forgetState = (id) => save(`state.${id}`, null);
