import { byId, openDialog, setText } from "./dom.js";
import { dealUrl } from "./game-names.js";

/**
 * @param {State} state
 * @param {Record<string, Difficulty>} difficulties
 */
export function openShare(state, difficulties) {
  const dealLink = dealUrl(state, difficulties);
  byId("share-deal").hidden = !dealLink;
  byId("deal-link", HTMLInputElement).value = dealLink ?? "";
  byId("game-link", HTMLInputElement).value = `${location.origin}/games/${state.id}`;
  setText("share-status", "");
  openDialog("share-dialog");
}
