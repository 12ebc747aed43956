// This script starts a tournament's page: joining, the countdown, each deal in turn, and the standings.

import { copyLink } from "../../lib/copy-link.js";
import { bindActions, byId, setText } from "../../lib/dom.js";
import { ApiError, explain, get, post } from "../../net/api.js";
import { press } from "../../net/press.js";
import "../account/waiting-games-page.js";
import { givenName, suggestName } from "../contests/nickname.js";
import { afterDenial, asPlayer, startSession } from "../contests/same-player.js";
import { TournamentConnection } from "./connection.js";
import { showHall } from "./hall.js";
import { bindOrganising, showOrganising } from "./organising.js";
import { page } from "./page-data.js";
import { progressIn } from "./progress.js";
import { showStandings } from "./standings.js";
import { scheduleWords, showTimeLeft } from "./times.js";
import { TournamentScreen } from "./tournament-screen.js";

const TICK_MS = 250;
const RETRY_MS = 500;
// The cards come unasked only this soon after the start. Later, the player may have left the device.
const UNASKED_MS = 10_000;

const connection = new TournamentConnection(page.tournament, { change: render, denied: afterDenial });
const screen = new TournamentScreen(connection);
let hasSession = page.has_session;
let statusShown = connection.status;
let awaitsStart = statusShown === "scheduled";

const progress = () => progressIn(connection.tournament, screen);
const entry = () => ({ name: connection.tournament.you ? undefined : givenName(), reference: page.reference });
/** @type {(id: string) => (message: string) => void} */
const reportIn = (id) => (message) => setText(id, message);

function render() {
  statusShown = connection.status;
  setText("schedule", scheduleWords(connection.tournament));
  showTimeLeft(connection);
  showHall(connection, progress());
  showStandings(connection, { isPersonal: true });
  if (page.tournament.is_organiser) showOrganising(connection);
  screen.followTournament();
  if (awaitsStart && statusShown !== "scheduled") {
    awaitsStart = false;
    if (connection.tournament.you) press(byId("enter"), dealUnasked, reportIn("trouble"));
  }
}

function tick() {
  showTimeLeft(connection);
  screen.followTournament();
  if (connection.status !== statusShown) render();
  else showHall(connection, progress());
  setTimeout(tick, statusShown === "scheduled" ? Math.min(TICK_MS, Math.ceil(connection.msToStart)) : TICK_MS);
}

async function ensureSession() {
  if (hasSession) return;
  await startSession();
  hasSession = true;
  connection.connect();
}

async function join() {
  await ensureSession();
  await connection.show(() => asPlayer(() => post(`${connection.path}/entry`, entry())));
  // The start may have come while the request was on its way.
  if (connection.status === "open" && !progress().begun) await dealUnasked();
}

async function leave() {
  await asPlayer(() => post(`${connection.path}/entry`, {}, { method: "DELETE" }));
  await connection.refresh();
}

/** Shows the player's unfinished deal, or else their next. Asking twice gives the same game, so REST can safely follow the socket. */
async function deal() {
  const { game } = screen;
  if (game && !game.isOver && screen.position === progress().current) return screen.enter();
  const wasKnown = hasSession;
  await ensureSession();
  const overSocket = wasKnown && (await connection.askForCards(entry()));
  screen.open(overSocket || (await asPlayer(() => post(`${connection.path}/attempt`, entry()))));
  setText("trouble", "");
}

/** Deals at the start, but only to a player who can be expected to be looking. */
async function dealUnasked() {
  const isInTime = () => !document.hidden && connection.status === "open" && connection.msToStart > -UNASKED_MS;
  while (!page.link_fault && !screen.game && isInTime()) {
    try {
      return await deal();
    } catch (error) {
      // Another of the server's machines may be a moment behind the one that gave the time.
      const mayPass = error instanceof ApiError && (!error.status || error.status >= 500 || error.reason === "not_started");
      if (!mayPass) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Returns to the board after a reload, if a clock is running. It asks for that very game, so that it can start no other. */
async function resume() {
  const last = page.tournament.you?.deals?.at(-1);
  if (last?.status === "playing" && connection.status === "open" && !page.link_fault) screen.open(await get(`games/${last.game}`));
}

/** Gives the portal's reference to a player who joined from a link without one. */
function attachReference() {
  post(`${connection.path}/entry`, entry()).catch((error) => setText("trouble", `${explain(error)} Your results may not count for your link: reload the page to try again.`));
}

/** @type {(button: Element, pages: number) => Promise<void>} */
const turn = (button, pages) =>
  press(
    button,
    async () => {
      await connection.refresh(Math.max(0, connection.start + pages * page.rows_a_page));
      byId("standings").scrollIntoView();
    },
    reportIn("paging-trouble"),
  );

byId("entry-form").addEventListener("submit", (event) => {
  event.preventDefault();
  press(byId("enter"), connection.status === "scheduled" ? join : deal, reportIn("trouble"));
});
document.getElementById("show-figures")?.addEventListener("change", () => byId("standings-table").classList.toggle("many-deals", !byId("show-figures", HTMLInputElement).checked));
bindActions({
  leave: (button) => press(button, leave, reportIn("trouble")),
  "next-deal": (button) => press(button, deal, reportIn("ending-trouble")),
  "copy-link": () => copyLink("contest-link"),
  "previous-rows": (button) => turn(button, -1),
  "next-rows": (button) => turn(button, 1),
});
if (page.tournament.is_organiser) bindOrganising(connection);
suggestName();
connection.connect();
render();
tick();
resume().catch((error) => setText("trouble", explain(error)));
if (page.reference && page.tournament.you && connection.status !== "closed") attachReference();
