// This classic script runs in the head, before anything reads the device's storage.
// It empties the storage if an account left it there and this page was made for someone else.
// It also keeps a copy of the viewer, and gives it to a cached page, which was made for nobody.
{
  const OWNER = "freecell.account";
  const SIGNED_OUT = "freecell.signed-out";
  const PREFERENCES = "freecell.preferences";
  const LAST_VIEWER = "freecell.viewer";
  const embedded = document.getElementById("viewer");

  /** @returns {Viewer} */
  const lastViewer = () => {
    try {
      return JSON.parse(localStorage.getItem(LAST_VIEWER) ?? "null") ?? { account: Number(localStorage.getItem(OWNER)) || null };
    } catch {
      return { account: null };
    }
  };

  /** @type {Viewer | null} */
  let viewer = JSON.parse(embedded?.textContent ?? "null");
  if (embedded && viewer?.isFromCache) {
    viewer = { ...lastViewer(), isFromCache: true };
    embedded.textContent = JSON.stringify(viewer);
  }
  const account = viewer?.account?.toString() ?? null;

  /** @param {string | null} owner */
  const claimStorage = (owner) => {
    // A guest's storage is kept, since it may hold moves that the account has yet to save.
    if (owner && owner !== account) {
      for (const key of Object.keys(localStorage)) if (key.startsWith("freecell.")) localStorage.removeItem(key);
      window.caches?.delete("freecell-held-games").catch(() => {});
    }
    if (account) {
      localStorage.setItem(OWNER, account);
      localStorage.removeItem(SIGNED_OUT);
    } else if (owner && location.pathname !== "/account/sign-in") {
      // Signing out in this browser leads to the sign-in page, so the account must have been signed out from elsewhere.
      localStorage.setItem(SIGNED_OUT, "true");
    }
  };

  /**
   * Stored choices override the server's, so a guest's do not pass to the account that signs in.
   * @param {string | null} owner
   */
  const dropOverruledChoices = (owner) => {
    const stored = JSON.parse(localStorage.getItem(PREFERENCES) ?? "null");
    if (!stored) return;
    delete stored.private_games;
    localStorage.setItem(PREFERENCES, JSON.stringify(account && account !== owner ? { difficulty: stored.difficulty } : stored));
  };

  const leaveIfOutdated = () => {
    if (localStorage.getItem(OWNER) === account) return;
    if (account) location.replace("/");
    else location.replace(location.pathname + location.search);
  };

  try {
    if (viewer) {
      const owner = localStorage.getItem(OWNER);
      // Another tab reloads as soon as the owner changes, and must not find the former viewer.
      if (owner !== account) localStorage.removeItem(LAST_VIEWER);
      claimStorage(owner);
      addEventListener("storage", ({ key }) => key === OWNER && leaveIfOutdated());
      addEventListener("pageshow", ({ persisted }) => persisted && leaveIfOutdated());
      dropOverruledChoices(owner);
      localStorage.setItem(LAST_VIEWER, JSON.stringify(viewer));
    }
  } catch {
    // Storage is forbidden or full, and the page works without it.
  }
}
