let current = "";

/**
 * Makes the sign-in and sign-up links come back to this address afterwards.
 * @param {string} path
 */
export function returnTo(path) {
  if (path === current) return;
  current = path;
  for (const link of document.querySelectorAll("a")) {
    if ("returns" in link.dataset) link.search = new URLSearchParams({ next: path }).toString();
  }
}
