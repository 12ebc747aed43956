import { post } from "../js/link/api.js";
import { press } from "./busy.js";
import { keepFresh } from "./fresh.js";

const HOUR_MS = 3_600_000;
const loadedAt = Date.now();

/** @param {HTMLFormElement} form */
async function make(form) {
  const { difficulty, deal = "", title, hours } = Object.fromEntries(new FormData(form));
  // From the server's clock, since the device's may be wrong.
  const now = Number(form.dataset.now) + Date.now() - loadedAt;
  await post("session");
  const { id } = await post("contests", {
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
    if (button && trouble) press(button, trouble, () => make(form));
  });
}
keepFresh(30_000);
