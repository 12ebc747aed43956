// This module renews a page's `data-fresh` parts. It fetches the page again, so only the template has their markup.

import { byId } from "../../lib/dom.js";
import { showLocalTimes } from "../../lib/local-times.js";
import { refill } from "../../lib/refill.js";
import { fetchOwnPage } from "./same-player.js";

const RETRY_MS = 3000;

export class FreshParts {
  #address = location.pathname + location.search;
  // Each part is compared with what the server last sent, so that the player's own typing causes no redraw.
  #sent = new Map([...document.querySelectorAll("[data-fresh]")].map((region) => [region, region.innerHTML]));
  #timer = 0;
  #dueAt = Infinity;
  #requests = 0;

  /** @param {() => void} onRenewed */
  constructor(onRenewed = () => {}) {
    this.onRenewed = onRenewed;
    enliven();
  }

  /** Fetches the page after a wait, or sooner if that was already due. It tries until the server answers. */
  renew(waitMs = 0) {
    const dueAt = performance.now() + waitMs;
    if (!this.#sent.size || dueAt >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = dueAt;
    this.#timer = setTimeout(() => this.#fetch(), waitMs);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#sent.clear();
    this.#requests += 1;
  }

  async #fetch() {
    const request = (this.#requests += 1);
    this.#dueAt = Infinity;
    const { status, latest } = await fetchOwnPage(this.#address);
    if (request !== this.#requests) return;
    // A daily that nobody entered is gone at midnight.
    if (status === 404) return location.reload();
    const hasFailed = status === 0 || status === 429 || status >= 500;
    byId("stale").hidden = !hasFailed;
    if (hasFailed) return this.renew(RETRY_MS);
    for (const [region, markup] of this.#sent) {
      const fresh = latest?.getElementById(region.id);
      if (!fresh || fresh.innerHTML === markup) continue;
      this.#sent.set(region, fresh.innerHTML);
      refill(region, ...fresh.childNodes);
      enliven();
    }
    if (latest) this.onRenewed();
  }
}

/**
 * Enables the buttons and shows local times. Buttons arrive disabled, because a form sent before the script
 * has loaded would lose `?ref=`.
 */
function enliven() {
  for (const button of document.querySelectorAll("button:disabled")) button.removeAttribute("disabled");
  showLocalTimes();
}
