import { viewer } from "../../lib/viewer.js";

// This wait lets a sign-in in another tab deliver its cookie.
const SETTLE_MS = 1000;

/**
 * Loads a fresh page after the server has withdrawn access to the game that was on screen.
 * @param {string} reason
 */
export function startAfresh(reason) {
  // After a sign-out, a reload would leave the next guest on this device watching the account's game.
  const hasLeftAccount = viewer.account && reason === "signed_out";
  setTimeout(() => (hasLeftAccount ? location.replace("/") : location.reload()), SETTLE_MS);
}
