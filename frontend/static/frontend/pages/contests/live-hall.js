// This module keeps a contest's hall true. The socket brings the standings. The rest of the page is fetched
// again only when the viewer's own situation changes, so a finish costs no request from those who watch it.

import { byId, embedded, setText } from "../../lib/dom.js";
import { grouped } from "../../lib/format.js";
import { showLocalTimes } from "../../lib/local-times.js";
import { noteEarlyClose } from "./early-close.js";
import { FreshParts } from "./fresh-parts.js";
import { page } from "./page-data.js";
import { afterDenial } from "./same-player.js";
import { followStandings } from "./standings-feed.js";
import { showStandings, skippedRows } from "./standings-table.js";
import { TimeLeft } from "./time-left.js";

// The close reaches every viewer at once, so in a large contest they spread their requests.
const SPREAD_MS_AN_ENTRANT = 5;
const LONGEST_SPREAD_MS = 60_000;

/** @param {Contest} contest */
const situationOf = ({ status, over, sealed, deal, why_unranked, you }) => JSON.stringify([status, over, sealed, deal, why_unranked, you?.status]);

/** @returns {() => void} a function that stops it */
export function keepHallLive() {
  /** @type {Contest} */
  let latest = embedded("situation");
  let wasDown = false;
  const parts = new FreshParts(showOwnRank);
  const timeLeft = new TimeLeft((words) => setText("closes", `Closes in ${words}, on`));

  function showOwnRank() {
    const rank = latest.you?.rank;
    if (rank !== undefined) document.getElementById("own-rank")?.replaceChildren(rank ? grouped(rank) : "–");
  }

  /** @param {Contest} contest */
  function showClosing(contest) {
    if (contest.status !== "closed") return timeLeft.countTo(contest);
    timeLeft.stop();
    setText("closes", "Closed on");
    byId("closing").querySelector("time")?.setAttribute("datetime", contest.closes_at);
    showLocalTimes();
  }

  /** @param {Contest} contest */
  function change(contest) {
    const isOwnNews = contest.you?.status !== latest.you?.status && contest.status !== "closed";
    const spreadMs = isOwnNews ? 0 : Math.min(contest.entrants * SPREAD_MS_AN_ENTRANT, LONGEST_SPREAD_MS);
    // The viewer may have been signed out while the connection was down, and only a page can tell.
    if (wasDown || situationOf(contest) !== situationOf(latest)) parts.renew(Math.random() * spreadMs);
    [latest, wasDown] = [contest, false];
    byId("stale").hidden = true;
    noteEarlyClose(contest);
    showStandings(contest);
    showClosing(contest);
    showOwnRank();
  }

  function down() {
    wasDown = true;
    byId("stale").hidden = false;
  }

  const stop = followStandings(`contests/${page.id}?start=${skippedRows}`, { change, down, denied: afterDenial, gone: () => location.reload() });
  return () => {
    stop();
    parts.stop();
    timeLeft.stop();
  };
}
