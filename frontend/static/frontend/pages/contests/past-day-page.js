// This script starts the page of a past day, whose dailies can be played unranked.

import { bindActions } from "../../lib/dom.js";
import { post } from "../../net/api.js";
import { press } from "../../net/press.js";
import { keepFresh } from "./auto-refresh.js";
import { asPlayer, startSession } from "./same-player.js";

/** @param {HTMLElement} button */
function play(button) {
  const trouble = button.closest("section")?.querySelector("[role=alert]");
  const open = async () => {
    await startSession();
    const { id } = await asPlayer(() => post(`dailies/${button.dataset.daily}/game`));
    location.assign(`/games/${id}`);
  };
  return press(button, open, (message) => trouble?.replaceChildren(message));
}

bindActions({ play });
keepFresh(30_000);
