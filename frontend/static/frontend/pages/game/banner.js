import { byId, setText } from "../../lib/dom.js";
import { clockTime, grouped } from "../../lib/format.js";
import { announce } from "../../lib/messages.js";
import { explain, get } from "../../net/api.js";
import { progressThrough, publishedCollection } from "./collections.js";
import { FeedbackQuestion } from "./feedback.js";
import { gameName, nextNumber, termsName } from "./game-names.js";
import { showListing } from "./leaderboard-ranks.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

/**
 * Says what is different about a win that the server has yet to hear of.
 * @param {SyncedGame} game
 */
function unsavedWords({ isOverOnServer, isOffline, connection }) {
  if (isOverOnServer) return "";
  if (isOffline) return "Played offline, so it is not ranked. It joins your records when the server is next reached.";
  return connection === "down" ? "This win is kept on this device. It began online, so the server’s clock settles its time and score when it is saved." : "";
}

/** The banner shows the result of a won game, and the step to take next. */
export class Banner {
  #gameId = "";
  #isSaved = false;
  #question = new FeedbackQuestion(byId("won-feedback"), () => announce("Thank you. Your answer is saved."));

  /** @param {Record<string, Difficulty>} difficulties */
  constructor(difficulties) {
    this.difficulties = difficulties;
    byId("won-more").addEventListener("click", () => showMore(!!byId("won-extras").hidden));
  }

  /** @param {SyncedGame} game */
  fill(game) {
    const { id, yours, isRanked } = game;
    const { difficulty } = game.state;
    this.#gameId = id;
    this.#isSaved = false;
    setText("won-title", yours ? "You won!" : "This game was won");
    setText("won-deal", `${gameName(game)} · ${termsName(game, this.difficulties)}`);
    setText("won-progress", "");
    setText("won-streak", game.daily && yours ? "It counts for the month’s medal." : "");
    showNextSteps(nextNumber(game, this.difficulties), game.isByNumber, !!game.daily);
    showMore(false);
    showListing(null, id, difficulty);
    showBests([]);
    showPar(null, 0);
    if (yours && isRanked && game.connection === "up") holdPlaceForPar();
    this.#question.close();
    this.follow(game);
  }

  /**
   * Shows the figures, which are the device's until the server has the win. Then it asks for the rest.
   * @param {SyncedGame} game
   */
  follow(game) {
    if (this.#isSaved) return;
    const { id, yours, isRanked, score } = game;
    const { moves } = game.shown;
    const { difficulty } = game.state;
    const { rated } = this.difficulties[difficulty];
    setText("won-moves", moves);
    setText("won-time", clockTime(game.elapsedMs));
    setText("won-score", grouped(score ?? 0));
    byId("won-score-figure").hidden = score === null;
    setText("won-unsaved", unsavedWords(game));
    byId("won-unsaved").hidden = !unsavedWords(game);
    byId("won-streak").hidden = !!unsavedWords(game);
    if (game.connection === "down" && !game.isOverOnServer) showPar(null, moves);
    this.#isSaved = game.isOverOnServer;
    if (!this.#isSaved || !yours || !isRanked) return;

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
   * Asks for par, which may take a search.
   * @param {string} gameId
   * @param {number} moves
   */
  async #fetchPar(gameId, moves) {
    holdPlaceForPar();
    const { par = null } = await get(`games/${gameId}/par`).catch((error) => ({ failure: explain(error) }));
    if (gameId === this.#gameId) showPar(par, moves);
  }
}

/** Keeps par's place while it is fetched, so that the other figures do not shift. */
function holdPlaceForPar() {
  byId("won-par-figure").hidden = false;
  setText("won-par", "…");
  byId("par-praise").hidden = true;
}

/**
 * Shows one main button: Next deal after a deal that was chosen by number, and otherwise New Deal.
 * The other of the two becomes a quiet link. After a past daily, the main button is the link to the calendar.
 * @param {number | null} next
 * @param {boolean} isByNumber
 * @param {boolean} isDaily
 */
function showNextSteps(next, isByNumber, isDaily) {
  const isInOrder = !!next && isByNumber;
  byId("won-next").hidden = !isInOrder;
  byId("won-new").hidden = isInOrder || isDaily;
  byId("won-new-quiet").hidden = !byId("won-new").hidden;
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
