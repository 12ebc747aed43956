// Keeps a board's first page current. The server writes the rows, so their markup has one home.

import { byId } from "../../lib/dom.js";
import { followBoard } from "./feed.js";
import { refill } from "../../lib/refill.js";

const RETRY_MS = 3000;
const TIMEOUT_MS = 15_000;

let isStale = false;
let isFetching = false;

/** @param {string} source */
async function refresh(source) {
  if (isFetching) return;
  isFetching = true;
  while (isStale && !document.hidden) {
    isStale = false;
    try {
      const response = await fetch(source, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (!response.ok) throw new Error(response.statusText);
      show(await response.text());
    } catch {
      isStale = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  isFetching = false;
}

/** @param {string} markup */
function show(markup) {
  const standings = byId("standings");
  const fresh = document.createElement("template");
  fresh.innerHTML = markup;
  if (fresh.innerHTML === standings.innerHTML) return;
  refill(standings, fresh.content);
}

/** @param {"up" | "down"} link */
function showConnection(link) {
  byId("live").dataset.link = link;
  byId("live").textContent = link === "up" ? "Live" : "Reconnecting…";
}

const { socket, source } = document.getElementById("standings")?.dataset ?? {};
if (socket && source) {
  document.addEventListener("visibilitychange", () => refresh(source));
  followBoard(socket, {
    changed() {
      showConnection("up");
      isStale = true;
      refresh(source);
    },
    down: () => showConnection("down"),
  });
}
