// This script starts the page of a ladder game, which only its player sees.

import { bindActions, byId, embedded, setText } from "../../lib/dom.js";
import { returnTo } from "../../lib/sign-in-links.js";
import { explain, get } from "../../net/api.js";
import { bindClimbButton } from "./climb-button.js";
import { LadderScreen } from "./ladder-screen.js";

/** @type {LadderPageData} */
const page = embedded("page-data");
const screen = new LadderScreen(page);

async function start() {
  byId("unreachable").hidden = true;
  try {
    screen.open(await get(`games/${page.game}`));
  } catch (error) {
    setText("unreachable-reason", explain(error));
    byId("unreachable").hidden = false;
  }
}

// Signing in may close this game in favour of the account's streak, so it returns to the ladder.
returnTo(page.ladder);
bindActions({ start });
bindClimbButton();
start();
