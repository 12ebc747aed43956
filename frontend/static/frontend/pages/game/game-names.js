import { counted } from "../../board/names.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

const LAST_DEAL = 2 ** 33 - 1;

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

/**
 * Returns the number of the deal after this game's, or null if none follows. A rated collection has no order.
 * @param {SyncedGame} game
 * @param {Record<string, Difficulty>} difficulties
 */
export function nextNumber({ isRanked, state: { deal, difficulty } }, difficulties) {
  const { rated, offered } = difficulties[difficulty];
  return isRanked && offered && !rated && deal !== null && deal > 0 && deal < LAST_DEAL ? deal + 1 : null;
}

/** @param {State} state */
export const challengeUrl = ({ deal, difficulty }) => `/contests/?deal=${deal}&difficulty=${difficulty}`;
