import { byId, setText } from "../../lib/dom.js";
import { clockTime, grouped } from "../../lib/format.js";
import { announce } from "../../lib/messages.js";
import { explain, get } from "../../net/api.js";
import { progressThrough, publishedCollection } from "./collections.js";
import { FeedbackQuestion } from "./feedback.js";
import { dealName, nextNumber, termsName } from "./game-names.js";
import { showListing } from "./leaderboard-ranks.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

/** The banner shows the result of a won game, and the step to take next. */
export class Banner {
  #gameId = "";
  #question = new FeedbackQuestion(byId("won-feedback"), () => announce("Thank you. Your answer is saved."));

  /** @param {Record<string, Difficulty>} difficulties */
  constructor(difficulties) {
    this.difficulties = difficulties;
    byId("won-more").addEventListener("click", () => showMore(!!byId("won-extras").hidden));
  }

  /** @param {SyncedGame} game */
  fill(game) {
    const { id, yours, isRanked, state } = game;
    const { moves, elapsed_ms, score, deal, difficulty } = state;
    const { rated } = this.difficulties[difficulty];
    this.#gameId = id;
    setText("won-title", yours ? "You won!" : "This game was won");
    setText("won-deal", `${dealName(deal)} · ${termsName(game, this.difficulties)}`);
    setText("won-moves", moves);
    setText("won-time", clockTime(elapsed_ms));
    setText("won-score", grouped(score ?? 0));
    setText("won-progress", "");
    byId("won-score-figure").hidden = score === null;
    setText("won-streak", "");
    showNextSteps(nextNumber(game, this.difficulties), game.isByNumber);
    showMore(false);
    showListing(null, id, difficulty);
    showBests([]);
    showPar(null, moves);
    this.#question.close();
    if (!yours || !isRanked) return;

    if (rated) this.#question.ask(id);
    this.#fetchPar(id, moves);
    get(`results/${id}`).then((/** @type {Result} */ result) => {
      if (id !== this.#gameId) return;
      showBests(result.new_bests);
      showListing(result.listing, id, difficulty);
      setText("won-streak", result.streak > 1 ? `${grouped(result.streak)} wins in a row` : "Streak: 1 win");
      if (result.feedback) this.#question.showAnswer(result.feedback);
    }, explain);
    if (!rated) return;
    publishedCollection(difficulty).then((collection) => {
      if (collection && id === this.#gameId) setText("won-progress", progressThrough(collection));
    }, explain);
  }

  /**
   * Asks for par, which may take a search. Its place is kept meanwhile, so that the other figures do not shift.
   * @param {string} gameId
   * @param {number} moves
   */
  async #fetchPar(gameId, moves) {
    byId("won-par-figure").hidden = false;
    setText("won-par", "…");
    byId("par-praise").hidden = true;
    const { par = null } = await get(`games/${gameId}/par`).catch((error) => ({ failure: explain(error) }));
    if (gameId === this.#gameId) showPar(par, moves);
  }
}

/**
 * Shows one main button: Next deal after a deal that was chosen by number, and otherwise New Deal.
 * The other of the two becomes a quiet link.
 * @param {number | null} next
 * @param {boolean} isByNumber
 */
function showNextSteps(next, isByNumber) {
  const isInOrder = !!next && isByNumber;
  byId("won-next").hidden = byId("won-new-quiet").hidden = !isInOrder;
  byId("won-new").hidden = isInOrder;
  byId("won-next-quiet").hidden = isInOrder || !next;
  setText("won-next-number", `#${next}`);
}

/** @param {boolean} isOpen */
function showMore(isOpen) {
  byId("won-extras").hidden = !isOpen;
  byId("won-more").setAttribute("aria-expanded", String(isOpen));
  if (isOpen) byId("won-extras").scrollIntoView({ block: "nearest" });
}

/** @param {string[]} bests */
function showBests(bests) {
  for (const figure of ["moves", "time", "score"]) byId(`best-${figure}`).hidden = !bests.includes(figure);
}

/**
 * @param {number | null} par
 * @param {number} moves
 */
function showPar(par, moves) {
  byId("won-par-figure").hidden = par === null;
  if (par === null) return;
  setText("won-par", par);
  setText("par-praise", moves < par ? `Beaten by ${par - moves}` : "Matched");
  byId("par-praise").hidden = moves > par;
}
