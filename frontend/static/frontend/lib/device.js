// This classic script runs in the head, before anything reads the device's storage.
// It empties the storage if an account left it there and this page was made for someone else.
{
  const OWNER = "freecell.account";
  const SIGNED_OUT = "freecell.signed-out";
  const PREFERENCES = "freecell.preferences";
  /** @type {Viewer | null} */
  const viewer = JSON.parse(document.getElementById("viewer")?.textContent ?? "null");
  const account = viewer?.account?.toString() ?? null;

  const claimStorage = () => {
    const owner = localStorage.getItem(OWNER);
    // A guest's storage is kept, since it may hold moves that the account has yet to save.
    if (owner && owner !== account) {
      for (const key of Object.keys(localStorage)) if (key.startsWith("freecell.")) localStorage.removeItem(key);
    }
    if (account) {
      localStorage.setItem(OWNER, account);
      localStorage.removeItem(SIGNED_OUT);
    } else if (owner && location.pathname !== "/account/sign-in") {
      // Signing out in this browser leads to the sign-in page, so the account must have been signed out from elsewhere.
      localStorage.setItem(SIGNED_OUT, "true");
    }
  };

  // Stored choices override the server's, so only those that a guest has yet to send may stay.
  const dropOverruledChoices = () => {
    const stored = JSON.parse(localStorage.getItem(PREFERENCES) ?? "null");
    if (!stored) return;
    delete stored.private_games;
    localStorage.setItem(PREFERENCES, JSON.stringify(account ? { difficulty: stored.difficulty } : stored));
  };

  const leaveIfOutdated = () => {
    if (localStorage.getItem(OWNER) === account) return;
    if (account) location.replace("/");
    else location.replace(location.pathname + location.search);
  };

  try {
    if (viewer) {
      claimStorage();
      addEventListener("storage", ({ key }) => key === OWNER && leaveIfOutdated());
      addEventListener("pageshow", ({ persisted }) => persisted && leaveIfOutdated());
      dropOverruledChoices();
    }
  } catch {
    // Storage is forbidden or full, and the page works without it.
  }
}
