import { viewer } from "../../lib/viewer.js";

// Long enough for a sign-in in another tab to have delivered its cookie.
const SETTLE_MS = 1000;

/**
 * The server has closed a game that it had been showing. A fresh page says how things now stand.
 * @param {string} reason
 */
export function startAfresh(reason) {
  // Reloading would have the next guest on this device watch the account's game.
  const hasLeftAccount = viewer.account && reason === "signed_out";
  setTimeout(() => (hasLeftAccount ? location.replace("/") : location.reload()), SETTLE_MS);
}
