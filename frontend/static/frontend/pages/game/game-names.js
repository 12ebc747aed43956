import { counted } from "../../board/names.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

/** @param {number | null} deal */
export const dealName = (deal) => (deal === null ? "Pasted board" : `Deal #${deal}`);

/**
 * Names a game's difficulty. An unranked game can have any number of cells, which no difficulty's name would tell.
 * @param {SyncedGame} game
 * @param {Record<string, Difficulty>} difficulties
 */
export function termsName({ isRanked, state }, difficulties) {
  return isRanked ? difficulties[state.difficulty].label : counted(state.board.cells.length, "free cell");
}

/**
 * Returns the link to a game's deal, or null if no link leads to this layout with this many cells.
 * @param {State} state
 * @param {Record<string, Difficulty>} difficulties
 */
export function dealUrl({ deal, difficulty, board }, difficulties) {
  const { offered, cells } = difficulties[difficulty];
  if (deal === null || !offered || cells !== board.cells.length) return null;
  return `${location.origin}/deal/${deal}${difficulty === "easy" ? "" : `?difficulty=${difficulty}`}`;
}

/** @param {State} state */
export const challengeUrl = ({ deal, difficulty }) => `/contests/?deal=${deal}&difficulty=${difficulty}`;
