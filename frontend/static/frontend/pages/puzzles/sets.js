// A set is what the next puzzle is drawn from: all puzzles, one theme's, or the player's own. The page's address names it.

import { submit } from "../../net/api.js";

/** @returns {PuzzleSet} */
export function setInAddress() {
  const query = new URLSearchParams(location.search);
  const theme = query.get("theme");
  if (query.get("own") === "1") return { own: true };
  return theme ? { theme } : {};
}

/** @param {PuzzleSet} set */
export const queryOf = ({ own, theme }) => (own ? "?own=1" : theme ? `?${new URLSearchParams({ theme })}` : "");

/** Returns whether the puzzle on the page was already open when its theme was chosen. It may then be of another theme. */
export const wasWaiting = () => new URLSearchParams(location.search).has("waiting");

/**
 * Asks for the next puzzle of a set, and returns it with the query for its address. An open puzzle comes before a new one.
 * @param {PuzzleSet} set
 * @returns {Promise<{ state: FullState, query: string }>}
 */
export async function nextPuzzle(set) {
  const { answer, isNew } = await submit("puzzles/next", set);
  return { state: answer, query: queryOf(set) + (set.theme && !isNew ? "&waiting=1" : "") };
}
