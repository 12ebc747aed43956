// This script starts the main page, where a player plays alone or watches someone else's game.

import { copyLink } from "../../lib/copy-link.js";
import { bindActions, byId, embedded, openDialog, setText } from "../../lib/dom.js";
import { notify } from "../../lib/messages.js";
import { load, save } from "../../lib/storage.js";
import { viewer } from "../../lib/viewer.js";
import { explain } from "../../net/api.js";
import { catchUp } from "../../net/preferences.js";
import { press } from "../../net/press.js";
import { bindPreferencesForm } from "../account/preferences-form.js";
import { refreshCollections } from "./collections.js";
import { DealDialog } from "./deal-dialog.js";
import { Dealer } from "./dealer.js";
import { Keys } from "./keys.js";
import { Opener } from "./opener.js";
import { openRecords } from "./records-dialog.js";
import { openShare } from "./share-dialog.js";
import { SoloScreen } from "./solo-screen.js";

/** @type {PageData} */
const page = embedded("page-data");
const screen = new SoloScreen(page);
const dealer = new Dealer(screen, page);
const opener = new Opener(dealer, page);
const dealDialog = new DealDialog(dealer);
new Keys(screen);
bindPreferencesForm();

async function start() {
  byId("unreachable").hidden = byId("signed-out").hidden = true;
  save("signed-out", null);
  // The hash is read first, because opening a game rewrites the address.
  const wantsHint = location.hash === "#hint";
  try {
    await opener.start();
    // A stranger has only now become a guest, so the server can now keep the device's preferences.
    if (!viewer.account && !viewer.is_guest) catchUp();
    if (wantsHint) screen.hint();
    refreshCollections(page.difficulties).catch(explain);
  } catch (error) {
    setText("unreachable-reason", explain(error));
    byId("unreachable").hidden = false;
  }
}

bindActions({
  start,
  undo: () => screen.undo(),
  redo: () => screen.redo(),
  hint: () => screen.hint(),
  "ask-if-winnable": () => screen.askIfWinnable(),
  "show-why": () => screen.showWhy(),
  "search-deeper": () => screen.searchDeeper(),
  "cancel-search": () => screen.cancelSearch(),
  "close-flash": () => byId("flash").remove(),
  "close-hint": () => screen.closeHint(),
  "close-question": () => screen.partingQuestion.close(),
  rewind: () => screen.rewind(),
  pause: () => screen.togglePause(),
  restart: (button) => screen.game && press(button, () => dealer.restart(), notify),
  "new-deal": (button) => screen.game && press(button, () => dealer.newGame(), notify),
  "next-deal": (button) => press(button, () => dealer.nextDeal(), notify),
  "choose-deal": () => screen.game && dealDialog.open(),
  share: () => screen.game && openShare(screen.game, screen.difficulties),
  "copy-deal-link": () => copyLink("deal-link"),
  "copy-game-link": () => copyLink("game-link"),
  records: openRecords,
  settings: () => openDialog("settings-dialog"),
  help: () => openDialog("help-dialog"),
});

if (load("signed-out")) byId("signed-out").hidden = false;
else start();
