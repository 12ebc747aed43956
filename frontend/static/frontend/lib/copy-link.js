import { byId, setText } from "./dom.js";

/** @param {string} id */
export function copyLink(id) {
  byId(id, HTMLInputElement).select();
  // `navigator.clipboard` is missing over plain http, which is how a home server is often reached.
  setText("share-status", document.execCommand("copy") ? "Link copied." : "The link is selected, ready to copy.");
}
