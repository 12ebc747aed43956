// Keeps the `data-fresh` parts of a page current. The server writes them, so their markup has one home.

import { refill } from "../js/records/refill.js";
import { repeatWhileSeen } from "../js/repeat.js";
import { showLocalTimes } from "./local-times.js";

const TIMEOUT_MS = 15_000;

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
    const latest = await fetchPage(address);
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
 * @param {string} address
 * @returns {Promise<Document | null>} null if it failed, which the next turn will make good
 */
async function fetchPage(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}

/** Buttons arrive disabled: pressed before the script has loaded, a form would reload the page and lose `?ref=`. */
function enliven() {
  for (const button of document.querySelectorAll("button:disabled")) button.removeAttribute("disabled");
  showLocalTimes();
}
