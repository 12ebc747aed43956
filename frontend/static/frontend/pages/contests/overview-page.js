// This script starts `/contests/`, where a player makes a challenge or a race.

import { make } from "../../net/api.js";
import { press } from "../../net/press.js";
import { keepFresh } from "./auto-refresh.js";
import { startSession } from "./same-player.js";

const HOUR_MS = 3_600_000;
const SAME_TRY_MS = 120_000;
const loadedAt = Date.now();
let firstTriedAt = 0;

/** @param {HTMLFormElement} form */
async function makeContest(form) {
  const { difficulty, deal = "", title, hours } = Object.fromEntries(new FormData(form));
  // The closing time comes from the server's clock, since the device's may be wrong. A second try must ask
  // for the same time.
  if (Date.now() - firstTriedAt > SAME_TRY_MS) firstTriedAt = Date.now();
  const now = Number(form.dataset.now) + firstTriedAt - loadedAt;
  await startSession();
  const { id } = await make("contests", {
    kind: form.dataset.kind,
    difficulty,
    title,
    deal: String(deal).trim() || undefined,
    closes_at: hours && new Date(now + Number(hours) * HOUR_MS).toISOString(),
  });
  location.assign(`/contests/${id}`);
}

for (const form of document.forms) {
  const [button, trouble] = [form.querySelector("button"), form.querySelector("[role=alert]")];
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (button && trouble) press(button, () => makeContest(form), (message) => (trouble.textContent = message));
  });
}
keepFresh(30_000);
