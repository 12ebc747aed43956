import { preferences } from "../preferences.js";
import { byId, openDialog, setText } from "./dom.js";
import { dealUrl } from "./game-names.js";

/** @import { LiveGame } from "../link/game.js" */

/**
 * @param {LiveGame} game
 * @param {Record<string, Difficulty>} difficulties
 */
export function openShare({ state, yours }, difficulties) {
  const dealLink = dealUrl(state, difficulties);
  byId("share-deal").hidden = !dealLink;
  byId("deal-link", HTMLInputElement).value = dealLink ?? "";
  byId("game-link", HTMLInputElement).value = `${location.origin}/games/${state.id}`;
  byId("share-private").hidden = !(yours && preferences.private_games);
  setText("share-status", "");
  openDialog("share-dialog");
}
