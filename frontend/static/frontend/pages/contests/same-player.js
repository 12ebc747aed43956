// Notices when the browser is no longer the player whom the page was made for, and says so.

import { byId } from "../../lib/dom.js";
import { ApiError, post } from "../../net/api.js";
import { fetchPage } from "./fetch-document.js";

// The lightest page that says whom it was made for. It also sets the CSRF cookie again.
const SMALL_PAGE = "/contests/?deal=1";

// Long enough for a sign-in in another tab to have delivered its cookie.
const SETTLE_MS = 1000;

const dialog = byId("signed-out", HTMLDialogElement);
/** Empty until a new visitor has a session. */
let known = dialog.dataset.player ?? "";

dialog.addEventListener("cancel", (event) => event.preventDefault());

/**
 * Fetch a page, unless it turns out to be someone else's.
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

/** If so, the player has been told, or the page is loading again for the account that signed in. */
export const hasPlayerChanged = async () => (await fetchOwnPage(SMALL_PAGE)).isOthers;

/** The server has closed a socket that it had let in. If the player is the same, a fresh page says why. */
export function afterDenial() {
  setTimeout(async () => (await hasPlayerChanged()) || location.reload(), SETTLE_MS);
}

/**
 * Make a request that needs the player's cookies. If they have gone, the dialog says what to do.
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

/** Makes a guest of a new visitor, but never of someone who has lost their session unawares. */
export async function startSession() {
  const { name } = await asPlayer(() => post("session"));
  known ||= name;
  if (name !== known) await requireSamePlayer();
}

async function requireSamePlayer() {
  if (await hasPlayerChanged()) throw new ApiError("You are no longer signed in as you were. Reload the page to go on.", 401);
}
