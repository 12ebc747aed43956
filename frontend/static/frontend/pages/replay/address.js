// This module keeps the page's address in step with the moment shown on the board.

import { byId, setText } from "../../lib/dom.js";
import { returnTo } from "../../lib/sign-in-links.js";

/** @import { Playhead } from "./playhead.js" */

// Browsers limit how often the address may change.
const SETTLE_MS = 250;

/** @param {Playhead} playhead */
export function followAddress(playhead) {
  const query = new URLSearchParams(location.search);
  const trackName = query.has("step") ? "step" : "move";
  playhead.seek(parseInt(query.get(trackName) ?? "", 10) || 0, trackName);
}

/**
 * @param {Playhead} playhead
 * @param {string} gameId
 */
export function keepAddress(playhead, gameId) {
  const field = byId("move-link", HTMLInputElement);
  let timer = 0;
  playhead.addEventListener("change", () => {
    const { trackName, index } = playhead;
    // The address never names the best line. That line needs the review, which opening a link must not fetch unasked.
    const query = index && trackName !== "best" ? `?${trackName}=${index}` : "";
    field.value = `${location.origin}/games/${gameId}/replay${query}`;
    setText("share-status", "");
    returnTo(location.pathname + query);
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(history.state, "", location.pathname + query + location.hash), SETTLE_MS);
  });
}
