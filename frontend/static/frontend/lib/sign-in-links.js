let current = "";

/**
 * Have the links to sign in or up come back to this address.
 * @param {string} path
 */
export function returnTo(path) {
  if (path === current) return;
  current = path;
  for (const link of document.querySelectorAll("a")) {
    if ("returns" in link.dataset) link.search = new URLSearchParams({ next: path }).toString();
  }
}
