import { explain, get } from "../js/link/api.js";
import { bindActions, byId, setText } from "../js/play/dom.js";
import { followAddress } from "./address.js";
import { page } from "./page.js";
import { startSession } from "./player.js";
import { ContestTable } from "./table.js";

const table = new ContestTable();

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
