// The hall and the board share a document but not an address, so Back and Forward load no page themselves.

let shown = location.pathname;

/**
 * A reload then comes back to the board, and Back to the standings.
 * @param {string} path
 */
export function moveAddress(path) {
  history.pushState(null, "", path);
  shown = path;
}

/** Load the page that the address names, whenever it is not the one on show. */
export function followAddress() {
  addEventListener("popstate", () => location.pathname !== shown && location.reload());
}
