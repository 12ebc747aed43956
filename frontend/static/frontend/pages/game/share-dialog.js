import { byId, openDialog, setText } from "../../lib/dom.js";
import { preferences } from "../../net/preferences.js";
import { dealUrl } from "./game-names.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

/**
 * @param {SyncedGame} game
 * @param {Record<string, Difficulty>} difficulties
 */
export function openShare({ state, yours, isOnlyOnDevice }, difficulties) {
  const dealLink = dealUrl(state, difficulties);
  byId("share-deal").hidden = !dealLink;
  byId("deal-link", HTMLInputElement).value = dealLink ?? "";
  byId("share-game").hidden = byId("share-challenge").hidden = isOnlyOnDevice;
  byId("share-unsaved").hidden = !isOnlyOnDevice;
  byId("game-link", HTMLInputElement).value = `${location.origin}/games/${state.id}`;
  byId("share-private").hidden = !(yours && preferences.private_games);
  setText("share-status", "");
  openDialog("share-dialog");
}
