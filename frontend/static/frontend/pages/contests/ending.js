import { lapOfHonour } from "../../board/flourishes.js";
import { counted } from "../../board/names.js";
import { byId, setText } from "../../lib/dom.js";
import { clockTime, grouped } from "../../lib/format.js";
import { showLocalTimes } from "../../lib/local-times.js";
import { announce } from "../../lib/messages.js";
import { explain, get } from "../../net/api.js";
import { throwConfetti } from "../game/confetti.js";
import { noteEarlyClose } from "./early-close.js";
import { page } from "./page-data.js";
import { hasPlayerChanged } from "./same-player.js";
import { followSeal } from "./sealed-review.js";

/** @import { BoardView } from "../../board/view.js" */

const RETRY_MS = 2000;
// The title avoids "You won", which would claim first place.
/** @type {Partial<Record<EntrantStatus, string>>} */
const OWN_TITLES = { won: "All cards home!", gave_up: "You gave up" };

/**
 * @param {State} state the state of an attempt that is over
 * @returns {EntrantStatus}
 */
export const outcomeOf = ({ status, forced }) => (status === "won" ? "won" : forced === "blocked" || forced === "out_of_time" ? forced : "gave_up");

/**
 * Shows the panel that says how an attempt ended.
 * @param {BoardView} view
 * @param {State} state
 * @param {{ yours: boolean, isJustOver: boolean }} how
 */
export async function showEnding(view, state, { yours, isJustOver }) {
  const outcome = outcomeOf(state);
  const isWon = outcome === "won";
  // Only the contest knows whether the time ran out or its host closed it.
  if (outcome === "out_of_time") await get(`contests/${page.id}`).then(noteEarlyClose, explain);
  setText("ending-title", (yours && OWN_TITLES[outcome]) || page.statuses[outcome]);
  setText("ending-deal", state.deal ? `Deal #${state.deal} · ${page.label}` : page.label);
  setText("ending-moves", state.moves);
  setText("ending-time", clockTime(state.elapsed_ms));
  setText("ending-rank", "–");
  setText("ending-home", Object.values(state.board.foundations).reduce((sum, count) => sum + count));
  byId("ending-rank-figure").hidden = !isWon || !yours;
  byId("ending-home-figure").hidden = isWon;
  byId("ending-replay", HTMLAnchorElement).href = `/games/${state.id}/replay`;
  showLocalTimes();
  followSeal();
  byId("ending").dataset.outcome = outcome;
  if (yours) showRank(state.id);

  const reveal = () => {
    for (const dialog of document.querySelectorAll("dialog")) if (dialog.id !== "signed-out") dialog.close();
    byId("ending").hidden = false;
    byId("ending-title").focus({ preventScroll: true });
    announce(`${page.statuses[outcome]}: ${counted(state.moves, "move")}, time ${clockTime(state.elapsed_ms)}.`);
    if (!isWon || !isJustOver) return;
    lapOfHonour(view);
    throwConfetti(byId("confetti"));
  };
  setTimeout(reveal, isJustOver ? view.settlesAt - performance.now() : 0);
}

/** @param {string} gameId */
async function showRank(gameId) {
  /** @type {Contest} */
  let contest;
  try {
    contest = await get(`contests/${page.id}`);
  } catch (error) {
    explain(error);
    return void setTimeout(() => showRank(gameId), RETRY_MS);
  }
  const { you, entrants, why_unranked, closed_early } = contest;
  if (!you) return void hasPlayerChanged();
  const stands = you.game === gameId;
  const isGuestsDaily = stands && page.ranks_accounts_only && you.guest && you.status === "won";
  let why = stands ? why_unranked : "You had entered before signing in. The earlier attempt is the one that counts.";
  if (closed_early && you.status === "out_of_time") {
    noteEarlyClose(contest);
    why = "The host closed the contest.";
    if (stands) setText("ending-title", page.ended_by_host);
  }
  if (isGuestsDaily) why = "A daily ranks accounts only. Sign in, and this win takes its place.";
  if (stands && you.rank) {
    setText("ending-rank", grouped(you.rank));
    setText("ending-field", `of ${grouped(entrants)}${page.first_to_finish_wins || contest.status === "closed" ? "" : " so far"}`);
    if (page.first_to_finish_wins && you.rank === 1) setText("ending-title", "You won the race!");
  }
  setText("ending-why", why ?? "");
  byId("ending-standing").hidden = !why;
  byId("ending-invitation").hidden = !isGuestsDaily;
}
