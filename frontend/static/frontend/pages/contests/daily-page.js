// This script keeps `/daily` true. It follows each daily on show, and fetches the page again when the viewer's
// attempt begins or ends, at midnight, and when they come back to the page.

import { byId, setText } from "../../lib/dom.js";
import { FreshParts } from "./fresh-parts.js";
import { afterDenial } from "./same-player.js";
import { followStandings } from "./standings-feed.js";
import { TimeLeft } from "./time-left.js";

// Midnight reaches every viewer at once, so they spread their requests over this long.
const SPREAD_MS = 3000;

const parts = new FreshParts(followDailies);
const timeLeft = new TimeLeft((words) => setText("until-next", words));
/** @type {Map<string, () => void>} the function that stops following each daily, by its id */
const followed = new Map();
let wasDown = false;

const links = () => [...byId("today").querySelectorAll("a")];
const renewSoon = () => parts.renew(Math.random() * SPREAD_MS);

/**
 * @param {string} id
 * @param {Contest} daily
 */
function compare(id, daily) {
  const shown = links().find(({ dataset }) => dataset.contest === id)?.dataset;
  if (!shown) return;
  const isToday = "today" in shown;
  if (isToday) timeLeft.countTo(daily);
  if (shown.status !== (daily.you?.status ?? "") || wasDown) parts.renew();
  else if (isToday ? daily.status === "closed" : daily.over) renewSoon();
  wasDown = false;
}

function down() {
  wasDown = true;
  byId("stale").hidden = false;
}

function followDailies() {
  const ids = links().map(({ dataset }) => dataset.contest ?? "");
  for (const [id, stop] of followed) {
    if (ids.includes(id)) continue;
    stop();
    followed.delete(id);
  }
  for (const id of ids.filter((each) => !followed.has(each))) {
    followed.set(id, followStandings(`contests/${id}?rows=false`, { change: (daily) => compare(id, daily), down, denied: afterDenial, gone: renewSoon }));
  }
}

document.addEventListener("visibilitychange", () => document.hidden || parts.renew());
followDailies();
