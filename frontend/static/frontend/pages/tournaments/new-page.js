// This script starts `/tournaments/new`, where anyone can hold a tournament.

import { byId, setText } from "../../lib/dom.js";
import { make } from "../../net/api.js";
import { press } from "../../net/press.js";
import { startSession } from "../contests/same-player.js";
import { MINUTE_MS, fieldValue, momentIn, momentWords } from "./times.js";

const USUAL_LENGTH_MS = 120 * MINUTE_MS;

const form = byId("tournament-form", HTMLFormElement);
const opens = byId("opens-at", HTMLInputElement);
const closes = byId("closes-at", HTMLInputElement);
let hasChosenClose = !!closes.value;

/** Keeps the close two hours after the start until it is chosen, and repeats both in words, with the time zone. */
function showSchedule() {
  // "Now" comes from the server's clock, since the device's may be wrong.
  const startMs = opens.value ? Date.parse(opens.value) : Number(form.dataset.now) + performance.now();
  if (!hasChosenClose && startMs) closes.value = fieldValue(startMs + USUAL_LENGTH_MS);
  const isValid = startMs && Date.parse(closes.value);
  const times = isValid ? `It starts ${opens.value ? momentWords(startMs) : "at once"} and closes ${momentWords(closes.value)}. ` : "";
  setText("schedule", `${times}Times are in your own zone, and everyone else sees them in theirs.`);
}

async function hold() {
  const { title, difficulty, deals, rank_by, undo } = Object.fromEntries(new FormData(form));
  await startSession();
  const times = { opens_at: momentIn(opens), closes_at: momentIn(closes) };
  const { id } = await make("tournaments", { title, difficulty, deals: Number(deals), rank_by, undo: !!undo, club: form.dataset.club || undefined, ...times });
  location.assign(`/tournaments/${id}`);
}

closes.addEventListener("input", () => (hasChosenClose = true));
form.addEventListener("input", showSchedule);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  press(byId("hold"), hold, (message) => setText("trouble", message));
});
opens.max = closes.max = "9999-12-31T23:59";
showSchedule();
byId("hold", HTMLButtonElement).disabled = false;
