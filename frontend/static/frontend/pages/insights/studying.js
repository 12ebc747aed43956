// This module keeps the panel of insights current while the worker studies the player's games.

import { refill } from "../../lib/refill.js";
import { repeatWhileSeen } from "../../lib/repeat.js";
import { fetchPage } from "../../net/fetch-html.js";

const EVERY_MS = 2000;

export function followStudies() {
  const panel = document.getElementById("insights");
  if (!panel?.querySelector(".studying")) return;
  const stop = repeatWhileSeen(async () => {
    const { latest } = await fetchPage("/profile/insights");
    if (!latest) return;
    const fresh = latest.getElementById("insights");
    // Another tab may have signed in as someone else.
    if (fresh?.dataset.player !== panel.dataset.player || !fresh) return location.reload();
    refill(panel, ...fresh.childNodes);
    if (!panel.querySelector(".studying")) stop();
  }, EVERY_MS);
}
