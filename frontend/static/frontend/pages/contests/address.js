// A contest's hall and its game share one document but have two addresses. This module makes Back and Forward work there.

let shown = location.pathname;

/**
 * Moves to the game's address, so that a reload returns to the game and Back returns to the standings.
 * @param {string} path
 */
export function moveAddress(path) {
  history.pushState(null, "", path);
  shown = path;
}

/** Loads the page that the address names, whenever Back or Forward leaves the one on show. */
export function followAddress() {
  addEventListener("popstate", () => location.pathname !== shown && location.reload());
}
