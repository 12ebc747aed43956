import { freeCells } from "../../board/names.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

const LAST_DEAL = 2 ** 33 - 1;
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

/** @param {number | null} deal */
export const dealName = (deal) => (deal === null ? "Pasted board" : `Deal #${deal}`);

/** @param {string} date such as "2027-01-05" */
export function dailyName(date) {
  const [year, month, day] = date.split("-").map(Number);
  return `Daily, ${day} ${MONTHS[month - 1]} ${year}`;
}

/**
 * Names a game by its day if it is a past daily, and otherwise by its deal.
 * @param {SyncedGame} game
 */
export const gameName = ({ daily, state }) => (daily ? dailyName(daily) : dealName(state.deal));

/**
 * Names a game's difficulty. An imported or practice game counts towards none, so it is named by its cells.
 * @param {SyncedGame} game
 * @param {Record<string, Difficulty>} difficulties
 */
export function termsName({ isRanked, daily, state }, difficulties) {
  return isRanked || daily ? difficulties[state.difficulty].label : freeCells(state.board.cells.length);
}

/**
 * Returns the link to a game's deal, or null if no link leads to this layout with this many cells.
 * @param {State} state
 * @param {Record<string, Difficulty>} difficulties
 */
export function dealUrl({ deal, difficulty, board }, difficulties) {
  if (deal === null || difficulties[difficulty].cells !== board.cells.length) return null;
  return `${location.origin}/deal/${deal}${difficulty === "easy" ? "" : `?difficulty=${difficulty}`}`;
}

/**
 * Returns the number of the deal after this game's, or null if none is worth offering.
 * A rated collection has no order, and with no cells the next number can hardly ever be won.
 * @param {SyncedGame} game
 * @param {Record<string, Difficulty>} difficulties
 */
export function nextNumber({ isRanked, state: { deal, difficulty } }, difficulties) {
  const { rated, cells } = difficulties[difficulty];
  return isRanked && !rated && cells > 0 && deal !== null && deal > 0 && deal < LAST_DEAL ? deal + 1 : null;
}

/** @param {State} state */
export const challengeUrl = ({ deal, difficulty }) => `/contests/?deal=${deal}&difficulty=${difficulty}`;
