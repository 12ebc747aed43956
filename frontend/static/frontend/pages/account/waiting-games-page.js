// This script runs on every ordinary page. It uploads the games that wait on this device, says how many are left,
// and holds up signing out until they have had their chance.

import { byId, setText } from "../../lib/dom.js";
import { isAnythingWaiting, uploadWaiting, uploads, waitingCount } from "../../net/device-games.js";
import { forgetIfDeleted } from "../../net/device-store.js";
import { waitingWords } from "../../net/waiting-words.js";

const SIGN_OUT = "/account/sign-out";
const DELETE = "/account/delete";
const WARNINGS = {
  signOut: "If you sign out, they stay only in this browser until you sign in here again, and clearing its data loses them. Press Sign out again to go ahead.",
  delete: "Deleting the account deletes those too.",
};

let isWarned = false;
let news = "";

function show() {
  const waiting = waitingWords();
  const warning = location.pathname === DELETE ? WARNINGS.delete : isWarned ? WARNINGS.signOut : "";
  const text = [news, waiting, waiting && warning].filter(Boolean).join(" ");
  byId("unsaved-games").hidden = !text;
  setText("unsaved-games", text);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function signOutOnceSaved(form, button) {
  button?.setAttribute("aria-busy", "true");
  const newsBefore = news;
  await uploadWaiting();
  button?.removeAttribute("aria-busy");
  // The page stays if the upload has brought news, so that it can be read.
  if (!waitingCount() && news === newsBefore) return form.submit();
  isWarned = true;
  show();
  byId("unsaved-games").scrollIntoView({ block: "nearest" });
}

addEventListener(
  "submit",
  (event) => {
    const { target: form, submitter } = event;
    if (!(form instanceof HTMLFormElement)) return;
    const path = new URL(submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href).pathname;
    if (path === DELETE) forgetIfDeleted();
    if (path !== SIGN_OUT || isWarned || !isAnythingWaiting()) return;
    event.preventDefault();
    signOutOnceSaved(form, submitter);
  },
  true,
);

uploads.addEventListener("change", show);
uploads.addEventListener("refused", (event) => (news = `${news} ${/** @type {CustomEvent<string>} */ (event).detail}`.trim()));
const waitedAtFirst = waitingCount();
uploadWaiting().then(() => {
  // The server made this page before it had those games.
  if (waitingCount() < waitedAtFirst && location.pathname.startsWith("/profile") && !news) location.reload();
});
