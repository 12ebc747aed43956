/** @import { SyncedGame } from "../../net/synced-game.js" */

/**
 * Says how far the player has come. The game on this page may be ahead of the standings, and another tab's ahead of it.
 * @param {Tournament} tournament
 * @param {{ game: SyncedGame | null, position: number }} screen
 */
export function progressIn({ you, deals }, { game, position }) {
  const finished = Math.max(you?.finished ?? 0, game && !game.isOver ? position - 1 : position);
  const begun = Math.max(you?.deals?.length ?? 0, position, finished);
  return { begun, finished, current: finished + 1, isRunning: begun > finished, isDone: finished >= deals };
}
