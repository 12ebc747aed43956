// This script starts `/ladder`. It keeps the board of streaks live, and the player's own figures current.

import { byId } from "../../lib/dom.js";
import { showLocalTimes } from "../../lib/local-times.js";
import { refill } from "../../lib/refill.js";
import { fetchPage } from "../../net/fetch-html.js";
import { keepRowsLive } from "../records/live-rows.js";
import { bindClimbButton } from "./climb-button.js";

/** Fetches the player's own figures again, because they may have played in another tab meanwhile. */
async function refreshOwnParts() {
  if (document.hidden) return;
  const { latest } = await fetchPage(location.href);
  for (const { id } of document.querySelectorAll("[data-fresh]")) {
    const fresh = latest?.getElementById(id);
    if (fresh && fresh.innerHTML !== byId(id).innerHTML) refill(byId(id), ...fresh.childNodes);
  }
  showLocalTimes();
}

document.addEventListener("visibilitychange", refreshOwnParts);
bindClimbButton();
keepRowsLive("ladder");
showLocalTimes();
