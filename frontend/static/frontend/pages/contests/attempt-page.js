import { explain, get } from "../../net/api.js";
import { bindActions, byId, setText } from "../../lib/dom.js";
import { followAddress } from "./address.js";
import { page } from "./page-data.js";
import { startSession } from "./same-player.js";
import { AttemptScreen } from "./attempt-screen.js";

const table = new AttemptScreen();

async function start() {
  byId("unreachable").hidden = true;
  try {
    // A watcher needs a session too, because watching counts as help with the deal.
    await startSession();
    table.open(await get(`games/${page.game}`));
  } catch (error) {
    setText("unreachable-reason", explain(error));
    byId("unreachable").hidden = false;
  }
}

bindActions({ start });
followAddress();
start();
