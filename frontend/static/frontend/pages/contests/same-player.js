// This module notices when the browser is no longer signed in as the player whom the page was made for, and says so.

import { byId } from "../../lib/dom.js";
import { ApiError, post } from "../../net/api.js";
import { fetchPage } from "../../net/fetch-html.js";

// This is the lightest page that says whom it was made for. Fetching it also sets the CSRF cookie again.
const SMALL_PAGE = "/contests/?deal=1";

// This wait lets a sign-in in another tab deliver its cookie.
const SETTLE_MS = 1000;

const dialog = byId("signed-out", HTMLDialogElement);
/** This is the name of the page's player. It is empty until a new visitor has a session. */
let known = dialog.dataset.player ?? "";

dialog.addEventListener("cancel", (event) => event.preventDefault());

/**
 * Fetches a page, and withholds it if it was made for another player.
 * @param {string} address
 */
export async function fetchOwnPage(address) {
  const expected = known;
  const { status, latest } = await fetchPage(address);
  const now = latest?.getElementById("signed-out")?.dataset;
  if (!expected || !now || now.player === expected) return { status, latest, isOthers: false };
  if ("account" in now) location.reload();
  else if (!dialog.open) dialog.showModal();
  return { status, latest: null, isOthers: true };
}

/** Checks for a change of player. If there is one, a dialog says so, or the page reloads for the account that signed in. */
export const hasPlayerChanged = async () => (await fetchOwnPage(SMALL_PAGE)).isOthers;

/** Handles a socket whose access was withdrawn. If the player is the same, the page reloads to show why. */
export function afterDenial() {
  setTimeout(async () => (await hasPlayerChanged()) || location.reload(), SETTLE_MS);
}

/**
 * Makes a request that needs the player's cookies. If they have gone, a dialog says what to do.
 * @template T
 * @param {() => Promise<T>} request
 */
export async function asPlayer(request) {
  try {
    return await request();
  } catch (error) {
    if (!(error instanceof ApiError && (error.status === 401 || error.status === 403))) throw error;
    await requireSamePlayer();
    // Perhaps only the CSRF cookie had gone.
    return request();
  }
}

/** Starts a session, which makes a new visitor a guest. A player who has lost their session is told instead. */
export async function startSession() {
  const { name } = await asPlayer(() => post("session"));
  known ||= name;
  if (name !== known) await requireSamePlayer();
}

async function requireSamePlayer() {
  if (await hasPlayerChanged()) throw new ApiError("You are no longer signed in as you were. Reload the page to go on.", 401);
}
