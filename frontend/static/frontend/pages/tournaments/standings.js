// This module draws a tournament's standings, for its page and for a projector.

import { counted } from "../../board/names.js";
import { showConnection } from "../../lib/connection-badge.js";
import { byId, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { clockTime, grouped } from "../../lib/format.js";
import { page } from "./page-data.js";

/** @import { TournamentConnection } from "./connection.js" */

const OUTCOMES = { playing: "in play", won: "won", gave_up: "gave up", blocked: "no moves left", out_of_time: "cut short", struck: "struck by a moderator" };

/** @type {Map<string, HTMLElement>} the rows on show by what they hold, so that an unchanged one is not made again */
let drawn = new Map();

/**
 * @param {TournamentConnection} connection
 * @param {{ isPersonal: boolean }} options whether to mark the viewer's own row, and link names and deals
 */
export function showStandings({ tournament, status, start, isUp }, { isPersonal }) {
  const you = isPersonal ? tournament.you : null;
  const rows = tournament.results.map((row) => (row.entrant === you?.entrant ? you : row));
  if (you && !rows.includes(you)) rows.splice(start && you.rank <= (rows[0]?.rank ?? Infinity) ? 0 : rows.length, 0, you);
  const before = drawn;
  drawn = new Map();
  for (const row of rows) {
    const key = JSON.stringify([row, row === you]);
    drawn.set(key, before.get(key) ?? rowElement(row, tournament, { isYou: row === you, hasLinks: isPersonal }));
  }
  for (const [key, row] of before) if (!drawn.has(key)) row.remove();
  const body = byId("standings-rows");
  [...drawn.values()].forEach((row, index) => body.children[index] === row || body.insertBefore(row, body.children[index] ?? null));

  const { entrants, results, title } = tournament;
  // A moderator may have changed the title, or removed it.
  if (title !== page.tournament.title) setText("tournament-name", title || "FreeCell tournament");
  const shown = entrants > results.length && results.length ? `${grouped(start + 1)}–${grouped(start + results.length)} of ` : "";
  setText("entrants", entrants ? `${shown}${counted(entrants, "entrant")}` : "");
  setText("nobody", status === "closed" ? "Nobody entered." : "Nobody has joined yet.");
  byId("nobody").hidden = entrants > 0;
  byId("standings-table").hidden = !rows.length;
  if (isUp !== null) showConnection(isUp);
}

/**
 * @param {TournamentRow} row
 * @param {Tournament} tournament
 * @param {{ isYou: boolean, hasLinks: boolean }} how
 */
function rowElement(row, tournament, { isYou, hasLinks }) {
  /** @type {(className: string, text: string) => HTMLElement} */
  const figure = (className, text) => element("td", { className: `number ${className}` }, text);
  const name = element("bdi", {}, row.player);
  const player = element("th", { scope: "row" }, hasLinks && row.profile ? element("a", { className: "player-name", href: `/players/${encodeURIComponent(row.player)}` }, name) : name);
  // A guest may take any nickname, even an account's name.
  const note = [isYou && "you", row.guest && row.player !== "Guest" && "guest"].filter(Boolean).join(", ");
  if (note) player.append(" ", element("small", {}, note));
  const marks = (row.deals ?? []).map((deal, index) => dealMark(deal, index + 1, tournament, hasLinks));
  const made = element(
    "tr",
    { className: isYou ? "own-row" : "" },
    figure("entrant-rank", grouped(row.rank)),
    player,
    figure("deals-won", String(row.won)),
    figure("cards-home", grouped(row.cards_home)),
    figure("total", row.won ? total(row, tournament) : "–"),
    element("td", { className: "each-deal" }, ...marks),
  );
  made.dataset.entrant = String(row.entrant);
  return made;
}

/**
 * @param {{ moves?: number, seconds?: number }} figures
 * @param {Tournament} tournament
 */
function total({ moves = 0, seconds = 0 }, { rank_by }) {
  if (rank_by === "moves") return grouped(moves);
  const milliseconds = Math.round(seconds * 1000);
  // A phone's column has no room for both hours and tenths.
  return clockTime(milliseconds) + (seconds < 3600 ? `.${Math.floor(milliseconds / 100) % 10}` : "");
}

/**
 * @param {DealResult} deal
 * @param {number} position
 * @param {Tournament} tournament
 * @param {boolean} hasLink
 */
function dealMark(deal, position, tournament, hasLink) {
  const { status, game, moves = 0, seconds = 0, cards_home = 0 } = deal;
  const [figure, detail] =
    status === "won" ? [total(deal, tournament), ` in ${counted(moves, "move")}, ${clockTime(seconds * 1000)}`]
    : status === "playing" ? ["…", ""]
    : [`${cards_home}/52`, `, ${counted(cards_home, "card")} home`];
  const words = `Deal ${position}: ${OUTCOMES[status]}${detail}`;
  const properties = { className: "deal-mark", title: words, ariaLabel: words };
  const text = element("span", {}, figure);
  const mark = hasLink && game && status !== "playing" ? element("a", { ...properties, href: `/games/${game}/replay` }, text) : element("span", { ...properties, role: "img" }, text);
  Object.assign(mark.dataset, { status, position });
  return mark;
}
