import { byId, setText } from "./dom.js";

/**
 * Shows whether a page that updates itself is connected to the server.
 * @param {boolean} isUp
 */
export function showConnection(isUp) {
  byId("live").dataset.link = isUp ? "up" : "down";
  setText("live", isUp ? "Live" : "Reconnecting…");
}
