// This module improves the site's menu. A current browser opens and closes the menu without it.

import { byId, openDialog } from "./dom.js";

const menu = byId("site-dialog", HTMLDialogElement);
// `closedby` closes the menu as a finger lifts, and the click would then press what lay under it. `openDialog` waits for the click.
menu.removeAttribute("closedby");

// Older browsers ignore the button's `command`.
for (const button of document.querySelectorAll(".menu-button")) {
  button.addEventListener("click", (click) => {
    click.preventDefault();
    openDialog(menu.id);
  });
}

// A board has Settings and help as dialogs, so that the player need not leave the game.
for (const link of menu.querySelectorAll("a")) {
  link.addEventListener("click", (click) => {
    const dialog = document.getElementById(link.dataset.opens ?? "");
    const wantsNewTab = click.ctrlKey || click.metaKey || click.shiftKey;
    if (wantsNewTab) return;
    // A link to a part of this page loads nothing, and would leave the menu open.
    menu.close();
    if (!dialog) return;
    click.preventDefault();
    openDialog(dialog.id);
  });
}

// The Back button may restore this page as it was left, with the menu open.
addEventListener("pagehide", () => menu.close());
