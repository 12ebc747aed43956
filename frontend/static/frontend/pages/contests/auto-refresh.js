// This module keeps a page's `data-fresh` parts current. It fetches the page again, so only the template has their markup.

import { byId } from "../../lib/dom.js";
import { showLocalTimes } from "../../lib/local-times.js";
import { refill } from "../../lib/refill.js";
import { repeatWhileSeen } from "../../lib/repeat.js";
import { fetchOwnPage } from "./same-player.js";

/**
 * @param {number} everyMs
 * @returns {() => void} a function that stops the refreshing
 */
export function keepFresh(everyMs) {
  const address = location.pathname + location.search;
  // Each part is compared with what the server last sent, so that the player's own typing causes no redraw.
  const sent = new Map([...document.querySelectorAll("[data-fresh]")].map((region) => [region, region.innerHTML]));
  enliven();

  return repeatWhileSeen(async () => {
    if (!sent.size) return;
    const { status, latest } = await fetchOwnPage(address);
    // A daily that nobody entered is gone at midnight.
    if (status === 404) return location.reload();
    byId("stale").hidden = status > 0 && status < 500;
    for (const [region, markup] of sent) {
      const fresh = latest?.getElementById(region.id);
      if (!fresh || fresh.innerHTML === markup) continue;
      sent.set(region, fresh.innerHTML);
      refill(region, ...fresh.childNodes);
      enliven();
    }
  }, everyMs);
}

/**
 * Enables the buttons and shows local times. Buttons arrive disabled, because a form sent before the script
 * has loaded would lose `?ref=`.
 */
function enliven() {
  for (const button of document.querySelectorAll("button:disabled")) button.removeAttribute("disabled");
  showLocalTimes();
}
