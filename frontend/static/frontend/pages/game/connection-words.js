import { counted } from "../../board/names.js";
import { hasPlay, uploadObstacle, waitingCount } from "../../net/device-games.js";
import { deviceStore } from "../../net/device-store.js";
import { waitingWords } from "../../net/waiting-words.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

const NOT_STORED = "This browser’s storage is full or turned off, so closing the tab loses what is not saved.";

/**
 * Says what is wrong with the connection, and what waits to be saved. It is empty when all is well.
 * @param {SyncedGame} game
 */
export function connectionWords(game) {
  const { isGone, connection, unsavedMoves, delay } = game;
  if (isGone) return game.state.version ? "This game has been deleted." : "This game could not be saved.";
  const moves = unsavedMoves && !game.isOnlyOnDevice ? `${counted(unsavedMoves, "move")} to save` : "";
  if (!game.isUnassisted && uploadObstacle() && waitingCount()) return withStorageWarning(waitingWords());
  if (connection !== "down") return moves && delay ? `${delay} · ${moves}` : "";
  if (game.isUnassisted) return withStorageWarning(["Reconnecting", moves].filter(Boolean).join(" · "));
  // A game that the server knows is counted by its moves, and not again as a game.
  const games = waitingCount() - Number(!game.isOnlyOnDevice && hasPlay(game.parcel()));
  const parts = [game.isOnlyOnDevice ? "Offline" : "Reconnecting", moves, games > 0 && `${counted(games, "game")} to save`];
  return withStorageWarning(parts.filter(Boolean).join(" · "));
}

/** @param {string} words */
const withStorageWarning = (words) => (deviceStore.isFailing ? `${words.replace(/\.$/, "")}. ${NOT_STORED}` : words);
