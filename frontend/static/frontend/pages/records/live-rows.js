// This module keeps a leaderboard's first page current. It fetches the rows as HTML, so only the template has their markup.

import { showConnection } from "../../lib/connection-badge.js";
import { byId } from "../../lib/dom.js";
import { refill } from "../../lib/refill.js";
import { fetchHtml } from "../../net/fetch-html.js";
import { ReconnectingSocket } from "../../net/reconnecting-socket.js";

// A leaderboard pings less often than a game, because no move waits on its socket.
const HEARTBEAT_MS = 7000;
const RETRY_MS = 3000;

let isStale = false;
let isFetching = false;

/** @param {string} source */
async function refresh(source) {
  if (isFetching) return;
  isFetching = true;
  while (isStale && !document.hidden) {
    isStale = false;
    const { html } = await fetchHtml(source);
    if (html !== null) show(html);
    else {
      isStale = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  isFetching = false;
}

/** @param {string} markup */
function show(markup) {
  const rows = byId("leaderboard-rows");
  const fresh = document.createElement("template");
  fresh.innerHTML = markup;
  if (fresh.innerHTML === rows.innerHTML) return;
  refill(rows, fresh.content);
}

/**
 * Keeps `#leaderboard-rows` current, if it names a socket and a source.
 * @param {string} frameType the type of the frame that the server sends on each connection, and after each change
 */
export function keepRowsLive(frameType) {
  const { socket, source } = document.getElementById("leaderboard-rows")?.dataset ?? {};
  if (!socket || !source) return;
  /** @param {{ type: string }} frame */
  const receive = ({ type }) => {
    if (type !== frameType) return;
    showConnection(true);
    isStale = true;
    refresh(source);
  };
  document.addEventListener("visibilitychange", () => refresh(source));
  new ReconnectingSocket(socket, { frame: receive, down: () => showConnection(false) }, { heartbeatMs: HEARTBEAT_MS });
}
