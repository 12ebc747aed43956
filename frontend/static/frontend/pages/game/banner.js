import { byId, setText } from "../../lib/dom.js";
import { clockTime, grouped } from "../../lib/format.js";
import { announce } from "../../lib/messages.js";
import { explain, get } from "../../net/api.js";
import { progressThrough, publishedCollection } from "./collections.js";
import { FeedbackQuestion } from "./feedback.js";
import { dealName, termsName } from "./game-names.js";
import { showListing } from "./leaderboard-ranks.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

/** The banner shows the result of a won game. */
export class Banner {
  #gameId = "";
  #question = new FeedbackQuestion(byId("won-feedback"), () => announce("Thank you. Your answer is saved."));

  /** @param {Record<string, Difficulty>} difficulties */
  constructor(difficulties) {
    this.difficulties = difficulties;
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
    byId("won-link", HTMLAnchorElement).href = `/games/${id}`;
    setText("won-link", `${location.host}/games/${id}`);
    showListing(null, id, difficulty);
    showBests([]);
    showPar(null, moves);
    this.#question.close();
    if (!yours || !isRanked) return;

    if (rated) this.#question.ask(id);
    get(`results/${id}`).then((/** @type {Result} */ result) => {
      if (id !== this.#gameId) return;
      showBests(result.new_bests);
      showListing(result.listing, id, difficulty);
      if (rated) showPar(result.par, moves);
      if (result.feedback) this.#question.showAnswer(result.feedback);
    }, explain);
    if (!rated) return;
    publishedCollection(difficulty).then((collection) => {
      if (collection && id === this.#gameId) setText("won-progress", progressThrough(collection));
    }, explain);
  }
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
