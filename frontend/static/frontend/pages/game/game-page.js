import { explain } from "../../net/api.js";
import { copyLink } from "../../lib/copy-link.js";
import { DealDialog } from "./deal-dialog.js";
import { Dealer } from "./dealer.js";
import { bindActions, byId, openDialog, setText } from "../../lib/dom.js";
import { Keys } from "./keys.js";
import { notify } from "../../lib/messages.js";
import { openRecords } from "./records-dialog.js";
import { openShare } from "./share-dialog.js";
import { Table } from "./solo-screen.js";
import { bindPreferencesForm } from "../account/preferences-form.js";
import { catchUp } from "../../net/preferences.js";
import { press } from "../../net/press.js";
import { load, save } from "../../lib/storage.js";
import { viewer } from "../../lib/viewer.js";

/** @type {PageData} */
const page = JSON.parse(byId("page-data").textContent ?? "");
const table = new Table(page);
const dealer = new Dealer(table);
const dealDialog = new DealDialog(dealer);
new Keys(table);
bindPreferencesForm();

async function start() {
  byId("unreachable").hidden = byId("signed-out").hidden = true;
  save("signed-out", null);
  // Read first, because opening a game rewrites the address.
  const wantsHint = location.hash === "#hint";
  try {
    await dealer.start(page);
    // A stranger has only now become a guest, with a place for what the device holds.
    if (!viewer.account && !viewer.is_guest) catchUp();
    if (wantsHint) table.hint();
  } catch (error) {
    setText("unreachable-reason", explain(error));
    byId("unreachable").hidden = false;
  }
}

bindActions({
  start,
  undo: () => table.undo(),
  redo: () => table.redo(),
  hint: () => table.hint(),
  "search-deeper": () => table.searchDeeper(),
  "cancel-search": () => table.cancelSearch(),
  "close-flash": () => byId("flash").remove(),
  "close-hint": () => table.closeHint(),
  "close-question": () => table.partingQuestion.close(),
  rewind: () => table.rewind(),
  pause: () => table.togglePause(),
  restart: (button) => table.game && press(button, () => dealer.restart(), notify),
  "new-deal": (button) => table.game && press(button, () => dealer.newGame(), notify),
  "choose-deal": () => table.game && dealDialog.open(),
  share: () => table.game && openShare(table.game, table.difficulties),
  "copy-deal-link": () => copyLink("deal-link"),
  "copy-game-link": () => copyLink("game-link"),
  records: openRecords,
  settings: () => openDialog("settings-dialog"),
  "site-menu": () => openDialog("site-dialog"),
  help: () => openDialog("help-dialog"),
});

if (load("signed-out")) byId("signed-out").hidden = false;
else start();
