// Keeps the `data-fresh` parts of a page current. The server writes them, so their markup has one home.

import { byId } from "../../lib/dom.js";
import { showLocalTimes } from "../../lib/local-times.js";
import { refill } from "../../lib/refill.js";
import { repeatWhileSeen } from "../../lib/repeat.js";
import { fetchOwnPage } from "./same-player.js";

/**
 * @param {number} everyMs
 * @returns {() => void} stops it
 */
export function keepFresh(everyMs) {
  const address = location.pathname + location.search;
  // As last sent, so that what the player has typed or pressed since is no reason to redraw.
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

/** Buttons arrive disabled: pressed before the script has loaded, a form would reload the page and lose `?ref=`. */
function enliven() {
  for (const button of document.querySelectorAll("button:disabled")) button.removeAttribute("disabled");
  showLocalTimes();
}
