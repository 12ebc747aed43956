// This script starts a tournament's view for a projector, which needs nobody at the keyboard.

import { byId, setText } from "../../lib/dom.js";
import { TournamentConnection } from "./connection.js";
import { page } from "./page-data.js";
import { showStandings } from "./standings.js";
import { showTimeLeft } from "./times.js";

const TICK_MS = 250;
const TURN_MS = 8000;
// With more entrants than this, the rows are made smaller, so that a club of thirty takes two turns.
const ROOMY_ROWS = 9;
// This wait lets a sign-in in another tab deliver its cookie.
const SETTLE_MS = 1000;

const connection = new TournamentConnection(page.tournament, { change: render, denied: () => void setTimeout(() => location.reload(), SETTLE_MS) });

function render() {
  const { again, id, entrants } = connection.tournament;
  byId("sheet").classList.toggle("crowded", entrants > ROOMY_ROWS);
  showStandings(connection, { isPersonal: false });
  setText("join-link", `${location.host}/tournaments/${again ?? id}`);
  tick();
}

function tick() {
  showTimeLeft(connection);
  setText("join-words", page.has_list ? "Standings at" : connection.tournament.again ? "Join the next one at" : connection.status === "closed" ? "Results at" : "Join at");
}

/** Scrolls to the first row that is not wholly in sight, and from the end back to the top. */
function turnPage() {
  const sheet = byId("sheet");
  const { top, bottom } = sheet.getBoundingClientRect();
  const next = [...byId("standings-rows").children].map((row) => row.getBoundingClientRect()).find((row) => row.bottom > bottom + 1);
  const headings = sheet.querySelector("thead")?.offsetHeight ?? 0;
  sheet.scrollTop = next ? sheet.scrollTop + next.top - top - headings : 0;
}

connection.connect();
render();
setInterval(tick, TICK_MS);
setInterval(turnPage, TURN_MS);
