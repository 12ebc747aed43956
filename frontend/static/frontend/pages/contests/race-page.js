// This script starts a race's page, which shows the lobby, the player's own game, or the racers' boards.

import { showConnection } from "../../lib/connection-badge.js";
import { copyLink } from "../../lib/copy-link.js";
import { bindActions, byId, setText } from "../../lib/dom.js";
import { notify } from "../../lib/messages.js";
import { explain, get, post } from "../../net/api.js";
import { press } from "../../net/press.js";
import "../account/waiting-games-page.js";
import { AttemptScreen } from "./attempt-screen.js";
import { Countdown } from "./countdown.js";
import { Lobby } from "./lobby.js";
import { page } from "./page-data.js";
import { RaceConnection } from "./race-connection.js";
import { RacerBoards } from "./racer-boards.js";
import { noteEarlyClose } from "./early-close.js";
import { hasFinished, hasStarted, ordinal, showRacers, showRivals } from "./racers.js";
import { asPlayer, hasPlayerChanged, startSession } from "./same-player.js";
import { warnIfUnwinnable } from "./unwinnable.js";

const RETRY_MS = 3000;
const TICK_MS = 200;
const REMATCH = {
  lobby: { button: "Join the rematch", news: "There is a rematch, on a new deal." },
  started: { button: "Go to the rematch", news: "The rematch has started, so nobody else can join it." },
  lapsed: { button: "Go to the rematch", news: "The rematch was never started, and has closed." },
};

const screen = new AttemptScreen();
const connection = new RaceConnection(page.id, { change: render, trouble: (message) => setText("trouble", message) });
const lobby = new Lobby(connection);
const countdown = new Countdown(connection, screen);
const racerBoards = new RacerBoards(screen.rules);
/** @type {Race | null} */
let previous = null;
let hasAskedForDeal = false;

function render() {
  const { race, you } = connection;
  showConnection(connection.isUp);
  if (!race || race === previous) return;
  byId("race").dataset.phase = race.status;
  const isOn = race.status === "countdown" || race.status === "open";
  if (isOn && you && !hasFinished(you) && !countdown.hasBegun) countdown.begin();
  if (countdown.hasBegun) showRoom(race);
  else showHall(race);
  for (const button of document.querySelectorAll("[data-action=rematch]")) {
    button.textContent = race.rematch_status ? REMATCH[race.rematch_status].button : "Rematch";
  }
  if (!you && previous?.racers.some((racer) => racer.you)) explainLostSeat(race);
  previous = race;
}

/** @param {Race} race */
async function explainLostSeat({ starts_ms }) {
  // A socket that connects again without its cookie is a spectator's.
  if ((await hasPlayerChanged()) || !starts_ms || countdown.hasBegun) return;
  setText("trouble", "The others started without you, because you were not ready. You can watch.");
}

/** @param {Race} race */
function showRoom(race) {
  showRivals(race);
  const wasRanked = new Set(previous?.racers.map(({ rank }) => rank));
  const finisher = previous && race.racers.findLast(({ rank, you }) => rank && !you && !wasRanked.has(rank));
  if (finisher?.rank && !screen.game?.isOver) notify(`${finisher.player} finished ${ordinal(finisher.rank)}.`);
  if (race.rematch_status && race.rematch_status !== previous?.rematch_status) setText("ending-status", REMATCH[race.rematch_status].news);
}

/** @param {Race} race */
function showHall(race) {
  const { you } = connection;
  const isDone = race.status === "closed" || (!!you && hasFinished(you));
  showPhase(race);
  noteEarlyClose(race);
  showRacers(race);
  setText("racers-title", race.status === "closed" && hasStarted(race) ? "Finish order" : "Racers");
  setText("advice", race.rematch_status ? REMATCH[race.rematch_status].news : "");
  lobby.show(race);
  racerBoards.show(race);
  byId("afterwards").hidden = !isDone && !race.rematch;
  byId("rematch").hidden = !you || !hasStarted(race);
  Object.assign(byId("watch-rematch"), { hidden: !!you || !race.rematch, href: `/contests/${race.rematch}` });
  if (isDone && hasStarted(race)) showDeal(race).catch(explain);
}

/** @param {Race} race */
function showPhase(race) {
  const left = Math.ceil(connection.msToStart / 1000);
  if (race.status === "lobby") setText("phase", "In the lobby");
  else if (race.status === "closed") setText("phase", hasStarted(race) ? "Finished" : "Never started, and now closed");
  else setText("phase", left > 0 ? `Starts in ${left}` : "Racing");
  if (race.status === "countdown") setTimeout(() => connection.race === race && showPhase(race), TICK_MS);
}

/** @param {Race} race */
async function showDeal({ difficulty }) {
  if (hasAskedForDeal) return;
  hasAskedForDeal = true;
  /** @type {Contest} */
  const { deal } = await get(`contests/${page.id}`);
  const href = `/deal/${deal}?difficulty=${difficulty}`;
  Object.assign(byId("race-deal"), { hidden: deal === null, href, textContent: `Deal #${deal}` });
}

async function rematch() {
  const { id } = await asPlayer(() => post(`races/${page.id}/rematch`));
  location.assign(`/contests/${id}`);
}

async function connect() {
  try {
    // A spectator needs a session too, because watching counts as help with the deal.
    await startSession();
    setText("trouble", "");
    connection.connect();
  } catch (error) {
    setText("trouble", explain(error));
    setTimeout(connect, RETRY_MS);
  }
}

bindActions({
  "copy-link": () => copyLink("contest-link"),
  start: () => countdown.deal(),
  rematch: (button) => press(button, rematch, (message) => setText(countdown.hasBegun ? "ending-status" : "trouble", message)),
});
connect();
warnIfUnwinnable();
