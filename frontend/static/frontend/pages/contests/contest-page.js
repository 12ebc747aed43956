// This script starts the page of a daily or a challenge: its standings, and the player's attempt.

import { copyLink } from "../../lib/copy-link.js";
import { bindActions, byId, openDialog, setText } from "../../lib/dom.js";
import { explain, post } from "../../net/api.js";
import { press } from "../../net/press.js";
import "../account/waiting-games-page.js";
import { followAddress, moveAddress } from "./address.js";
import { AttemptScreen } from "./attempt-screen.js";
import { noteEarlyClose } from "./early-close.js";
import { keepHallLive } from "./live-hall.js";
import { givenName, suggestName } from "./nickname.js";
import { page } from "./page-data.js";
import { copyResult } from "./result.js";
import { asPlayer, startSession } from "./same-player.js";
import { warnIfUnwinnable } from "./unwinnable.js";

const screen = new AttemptScreen();
const stopFollowing = keepHallLive();

// This uses `post` and not `make`: a player has one attempt, and a repeated request should get it as it now stands.
const enter = () => asPlayer(() => post(`contests/${page.id}/attempt`, { name: givenName(), reference: page.reference }));

async function start() {
  await startSession();
  const state = await enter();
  stopFollowing();
  moveAddress(`/games/${state.id}`);
  screen.open(state);
}

async function close() {
  await asPlayer(() => post(`contests/${page.id}/close`));
  location.reload();
}

/** Gives the portal's reference to an attempt that was begun from a link without one. */
function attachReference() {
  enter().then(
    () => setText("own-status", "This attempt counts for the link that you were sent."),
    (error) => setText("trouble", `${explain(error)} This attempt may not count for your link: reload the page to try again.`),
  );
}

byId("own").addEventListener("submit", (event) => {
  event.preventDefault();
  const button = byId("start-form").querySelector("button");
  if (button) press(button, start, (message) => setText("trouble", message));
});

bindActions({
  "ask-close": () => openDialog("close-dialog"),
  close: (button) => press(button, close, (message) => setText("close-trouble", message)),
  "copy-link": () => copyLink("contest-link"),
  "copy-result": ({ dataset: { status, moves, ms, closedEarly } }) => {
    noteEarlyClose({ closed_early: closedEarly !== undefined });
    setText("own-status", copyResult(/** @type {EntrantStatus} */ (status), Number(moves), Number(ms)));
  },
});
suggestName();
followAddress();
warnIfUnwinnable();
if (page.reference && page.has_entered) attachReference();
