// This module shows how a ladder game ended: a banner for a win, and the way to the review for a loss.

import { lapOfHonour } from "../../board/flourishes.js";
import { counted } from "../../board/names.js";
import { byId, setText } from "../../lib/dom.js";
import { grouped } from "../../lib/format.js";
import { announce, prompt } from "../../lib/messages.js";
import { explain, get } from "../../net/api.js";
import { throwConfetti } from "../game/confetti.js";

/** @import { BoardView } from "../../board/view.js" */
/** @import { SyncedGame } from "../../net/synced-game.js" */

// The player has this long to see the last position. The review then says the same again.
const BEFORE_REVIEW_MS = 1200;

/**
 * @param {BoardView} view
 * @param {SyncedGame} game
 * @param {{ streak: number, climb: string, isJustOver: boolean }} how `streak` counts this win, and `climb` is its streak's id
 */
export function showWin(view, { state }, { streak, climb, isJustOver }) {
  showStreak(streak);
  setText("ending-moves", state.moves);
  setText("ending-deal", `Deal #${state.deal}`);
  const standing = showStanding(state.board.cells.length, climb).catch(explain);

  const reveal = () => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    byId("ending").hidden = false;
    byId("climb").focus({ preventScroll: true });
    // Only the server knows whether the win counts, so the announcement waits for its answer.
    standing.then(() => announce(`You won in ${counted(state.moves, "move")}. Your streak is ${byId("ending-streak").textContent}.`));
    if (!isJustOver) return;
    lapOfHonour(view);
    throwConfetti(byId("confetti"));
  };
  setTimeout(reveal, isJustOver ? view.settlesAt - performance.now() : 0);
}

/** @param {number} streak */
function showStreak(streak) {
  for (const id of ["streak", "ending-streak"]) setText(id, grouped(streak));
}

/**
 * Shows where the player stands now. The win may be held for a moderator, or the streak may have ended since.
 * @param {number} cells
 * @param {string} climb
 */
async function showStanding(cells, climb) {
  /** @type {{ results: LadderStanding[] }} */
  const { results } = await get("ladder");
  const own = results.find((each) => each.cells === cells);
  if (!own) return;
  setText("ending-best", grouped(own.best));
  const notes = [];
  if (own.climb === climb) showStreak(own.streak);
  else notes.push("That streak has since ended.");
  if (own.held) notes.push(`Held for a moderator as too fast, and not counted yet: ${counted(own.held, "win")}.`);
  if (own.rank && own.climb === climb) notes.push(`You are number ${grouped(own.rank)} among current streaks.`);
  setText("ending-why", [...notes, own.why_unlisted ?? ""].join(" "));
  setText("climb", own.game ? "Continue" : own.streak || own.held ? "Next deal" : "Start a new streak");
}

/**
 * @param {BoardView} view
 * @param {SyncedGame} game
 * @param {number} streak the streak that the game ended
 */
export function leaveForReview(view, { id, state: { forced, moves } }, streak) {
  const how = forced === "blocked" ? "No moves are left." : "You gave up.";
  const loss = streak ? `${how} Your streak ends at ${grouped(streak)}.` : how;
  const words = `${forced === "merged" ? "This game was closed when you signed in." : loss} Its review opens in a moment.`;
  prompt(words);
  const wait = Math.max(0, view.settlesAt - performance.now()) + BEFORE_REVIEW_MS;
  setTimeout(() => location.replace(`/games/${id}/replay?move=${moves}#review`), wait);
}
