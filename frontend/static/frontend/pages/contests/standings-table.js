// This module draws a page of standings from the socket's frames. `standings.html` has the same markup.

import { counted } from "../../board/names.js";
import { byId, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { clockTime, grouped } from "../../lib/format.js";
import { refill } from "../../lib/refill.js";
import { mark, playerName } from "./entrant-parts.js";
import { page } from "./page-data.js";

const NO_FIGURE = "–";

/** This is how many rows come before this page. */
export const skippedRows = Number(byId("standings").dataset.start);

/** @param {number} seconds */
function inTenths(seconds) {
  const ms = Math.round(seconds * 1000);
  return `${clockTime(ms)}.${Math.floor((ms % 1000) / 100)}`;
}

/** @param {Entrant} entrant */
function notes({ you, rank, status, cards_home, guest, marked }) {
  const home = status === "won" || cards_home === null ? "" : ` · ${cards_home} of 52 home`;
  const small = element("small", {});
  if (you) small.append(mark("You", "own"), " ");
  if (!rank) small.append(`${page.statuses[status]}${home} `);
  if (guest) small.append(mark("Guest", "plain"), " ");
  if (marked) small.append(mark(page.marks[marked]));
  return small;
}

/** @param {Entrant} entrant */
function gameLink({ game, status }) {
  if (!game) return "Private";
  const isPlaying = status === "playing";
  return element("a", { href: `/games/${game}${isPlaying ? "" : "/replay"}`, rel: "nofollow" }, isPlaying ? "Watch" : "Replay");
}

/**
 * @param {string} className
 * @param {Node | string} content
 */
const cell = (className, content) => element("td", { className }, content);

/**
 * @param {Entrant} entrant
 * @param {boolean} isRevealed
 */
function row(entrant, isRevealed) {
  const { rank, you, moves, seconds } = entrant;
  const made = element("tr", { className: you ? "you" : "" });
  if (rank) made.append(cell("number", grouped(rank)));
  made.append(element("th", { scope: "row" }, playerName(entrant), notes(entrant)));
  made.append(cell("moves", moves === null ? NO_FIGURE : grouped(moves)), cell("time", seconds === null ? NO_FIGURE : inTenths(seconds)));
  if (isRevealed) made.append(cell("replay", gameLink(entrant)));
  return made;
}

/**
 * @param {string} id
 * @param {Entrant[]} entrants
 * @param {boolean} isRevealed
 */
function fill(id, entrants, isRevealed) {
  const table = byId(id, HTMLTableElement);
  table.hidden = !entrants.length;
  table.querySelector("th.replay")?.toggleAttribute("hidden", !isRevealed);
  const [body] = table.tBodies;
  const rows = entrants.map((entrant) => row(entrant, isRevealed));
  // Rows that have not changed are left alone, so that a link stays under a finger that is pressing it.
  const isSame = rows.length === body.rows.length && rows.every((each, index) => each.isEqualNode(body.rows[index]));
  if (!isSame) refill(body, ...rows);
}

/** @param {Contest} contest */
export function showStandings({ results, others, you, entrants, deal, status, next }) {
  const isRevealed = deal !== null;
  const ranked = [...results];
  if (you?.rank && !results.some((each) => each.you)) ranked.splice(you.rank <= skippedRows ? 0 : ranked.length, 0, you);
  fill("ranked", ranked, isRevealed);
  fill("others", others, isRevealed);
  setText("entrants", counted(entrants, "entrant"));
  if (!skippedRows && status === "closed") setText("no-rows", "Nobody has a ranked win.");
  byId("no-rows").hidden = ranked.length > 0 || (skippedRows > 0 && others.length > 0);
  byId("replays-note").hidden = !ranked.length || isRevealed;
  byId("others-title").hidden = !others.length;
  byId("next-page").hidden = !next;
  byId("paging").hidden = !next && !skippedRows;
}
