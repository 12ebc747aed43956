// This script starts the page of one attempt at a contest, for its player or for a watcher.

import { bindActions, byId, setText } from "../../lib/dom.js";
import { explain, get } from "../../net/api.js";
import { followAddress } from "./address.js";
import { AttemptScreen } from "./attempt-screen.js";
import { page } from "./page-data.js";
import { startSession } from "./same-player.js";

const screen = new AttemptScreen();

async function start() {
  byId("unreachable").hidden = true;
  try {
    // A watcher needs a session too, because watching counts as help with the deal.
    await startSession();
    screen.open(await get(`games/${page.game}`));
  } catch (error) {
    setText("unreachable-reason", explain(error));
    byId("unreachable").hidden = false;
  }
}

bindActions({ start });
followAddress();
start();
