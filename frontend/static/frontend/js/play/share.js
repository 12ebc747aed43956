import { byId, openDialog, setText } from "./dom.js";
import { dealUrl } from "./table.js";

/** @param {State} state */
export function openShare(state) {
  byId("deal-link", HTMLInputElement).value = dealUrl(state);
  byId("game-link", HTMLInputElement).value = `${location.origin}/games/${state.id}`;
  setText("share-status", "");
  openDialog("share-dialog");
}

/** @param {string} id */
export function copyLink(id) {
  byId(id, HTMLInputElement).select();
  // `navigator.clipboard` is missing over plain http, which is how a home server is often reached.
  setText("share-status", document.execCommand("copy") ? "Link copied." : "The link is selected, ready to copy.");
}
