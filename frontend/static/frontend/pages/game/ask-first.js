// This module asks the question that comes before a game is given up, in the dialog of `game/give_up.html`.

import { byId, enable, openDialog, setText } from "../../lib/dom.js";

// The button that gives up ignores presses for this long, because it may have appeared under a tapping finger.
const DEAF_MS = 500;

/**
 * @param {{ title: string, text: string, yes: string }} words
 * @returns {Promise<boolean>} whether the player chose to go ahead
 */
export async function askFirst(words) {
  const dialog = byId("give-up-dialog", HTMLDialogElement);
  const yes = byId("give-up-yes");
  setText("give-up-title", words.title);
  setText("give-up-text", words.text);
  setText("give-up-yes", words.yes);
  enable(yes, false);
  yes.onclick = () => yes.getAttribute("aria-disabled") === "false" && dialog.close("yes");
  // A tap that makes a move opens the dialog as the finger lifts. That tap's click must not then answer it.
  const openingTap = new AbortController();
  const { signal } = openingTap;
  dialog.addEventListener("pointerdown", () => openingTap.abort(), { signal });
  dialog.addEventListener("click", (click) => click.detail > 0 && click.preventDefault(), { signal });
  const timer = setTimeout(() => {
    enable(yes, true);
    openingTap.abort();
  }, DEAF_MS);
  dialog.returnValue = "";
  openDialog("give-up-dialog");
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  clearTimeout(timer);
  openingTap.abort();
  return dialog.returnValue === "yes";
}

/** Closes the question, if it is open, as though the player had said no. */
export const withdrawQuestion = () => byId("give-up-dialog", HTMLDialogElement).close();
