// This module shows the racers as a list in the hall, and as a strip beside the board.

import { counted } from "../../board/names.js";
import { byId } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { clockTime } from "../../lib/format.js";
import { refill } from "../../lib/refill.js";
import { mark, playerName } from "./entrant-parts.js";
import { page } from "./page-data.js";

const CARDS = 52;
const FIRST_PLACES = ["1st", "2nd", "3rd"];

/** @param {number} rank */
export const ordinal = (rank) => FIRST_PLACES[rank - 1] ?? `${rank}th`;

/** @param {Racer} racer */
export const hasFinished = ({ status }) => !["waiting", "ready", "playing"].includes(status);

/** @param {Race} race */
export const hasStarted = ({ status, starts_ms }) => starts_ms !== null && status !== "countdown";

/** @param {Racer} racer */
const bar = ({ cards_home, player }) =>
  element("progress", { max: CARDS, value: cards_home, ariaLabel: `Cards that ${player} has home` });

/**
 * @param {Racer} racer
 * @param {Race} race
 */
function progressWords({ status, moves, seconds, cards_home }, race) {
  if (status === "ready") return race.status === "closed" ? "Did not start" : "Not at the board yet";
  const made = counted(moves ?? 0, "move");
  if (status === "won") return `${clockTime((seconds ?? 0) * 1000)} · ${made}`;
  return `${status === "playing" ? "" : `${page.statuses[status]} · `}${cards_home} of ${CARDS} home · ${made}`;
}

/**
 * @param {Racer} racer
 * @param {Race} race
 */
function listed(racer, race) {
  const { you, guest, marked, rank, status, game, board } = racer;
  const name = element("span", { className: "name" }, playerName(racer));
  if (you) name.append(mark("You", "own"));
  if (guest) name.append(mark("Guest", "plain"));
  if (marked) name.append(mark(page.marks[marked]));
  const row = element("li", {}, name);
  row.dataset.status = status;
  if (!hasStarted(race)) {
    row.append(element("span", { className: "readiness" }, page.statuses[status]));
    return row;
  }
  row.append(element("strong", { className: "position" }, rank ? ordinal(rank) : ""), bar(racer));
  row.append(element("small", {}, progressWords(racer, race)));
  const own = race.racers.find((each) => each.you);
  const mayLook = race.status === "closed" || (own && hasFinished(own));
  if (mayLook && game && board && hasFinished(racer)) row.append(element("a", { href: `/games/${game}/replay` }, "Replay"));
  return row;
}

/**
 * Lists the finishers in their order, then the rest by how far they have got.
 * @param {Race} race
 */
export function showRacers(race) {
  const last = race.racers.length + 1;
  const racers = race.racers.toSorted((one, other) => (one.rank ?? last) - (other.rank ?? last) || other.cards_home - one.cards_home);
  refill(byId("racers"), ...racers.map((racer) => listed(racer, race)));
}

/**
 * Shows the strip of racers. Its order is fixed, so that a glance finds the same racer in the same place.
 * @param {Race} race
 */
export function showRivals(race) {
  const rows = race.racers.map((racer) => {
    const { player, you, rank, status, cards_home, moves } = racer;
    const figure = rank ? ordinal(rank) : hasFinished(racer) && status !== "won" ? "Out" : String(cards_home);
    const row = element("li", { className: you ? "own" : "", title: player }, element("bdi", {}, you ? "You" : player));
    row.append(element("strong", {}, figure), bar(racer), element("small", {}, counted(moves ?? 0, "move")));
    row.dataset.status = status;
    return row;
  });
  byId("rivals").replaceChildren(...rows);
}
