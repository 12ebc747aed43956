import { explain, get, post } from "../js/link/api.js";
import { bindActions, byId, setText } from "../js/play/dom.js";
import { page } from "./page.js";
import { ContestTable } from "./table.js";

const table = new ContestTable();

async function start() {
  byId("unreachable").hidden = true;
  try {
    // A watcher needs a session too, because watching counts as help with the deal.
    await post("session");
    table.open(await get(`games/${page.game}`));
  } catch (error) {
    setText("unreachable-reason", explain(error));
    byId("unreachable").hidden = false;
  }
}

bindActions({ start });
start();
