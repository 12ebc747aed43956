import { notify } from "../../lib/messages.js";
import { ApiError, UNREACHABLE, get, make, post, submit } from "../../net/api.js";
import { newId } from "../../net/ids.js";
import { prefer, preferences } from "../../net/preferences.js";
import { dealName } from "./game-names.js";

/** @import { SoloScreen } from "./solo-screen.js" */

const SAVE_WAIT_MS = 5000;
const SAVE_POLL_MS = 25;

/**
 * @param {FullState} state
 * @param {string} asked the difficulty
 * @param {Record<string, Difficulty>} difficulties
 */
function alreadyDealt({ deal, difficulty }, asked, difficulties) {
  const unrated = asked === difficulty ? "" : ` It is not in the ${difficulties[asked].label} collection, so it stays unrated.`;
  return `${dealName(deal)} is already on the table.${unrated}`;
}

/** The dealer fetches games and puts them on the screen. Each method rejects with an `ApiError` when it cannot. */
export class Dealer {
  #isBusy = false;

  /** @param {SoloScreen} screen */
  constructor(screen) {
    this.screen = screen;
  }

  /** This is the difficulty that New Deal draws from. After an unrated or unranked game, it is the one last asked for. */
  get difficulty() {
    const { game } = this.screen;
    return game?.isRanked && !game.unrated ? game.state.difficulty : this.#preferred;
  }

  get #preferred() {
    return preferences.difficulty in this.screen.difficulties ? preferences.difficulty : "easy";
  }

  /** @param {PageData} page */
  async start({ game, wanted }) {
    // A watcher needs a session too, because watching counts as help with the deal.
    await post("session");
    if (game) return this.screen.open(await get(`games/${game}`), false, !!history.state?.isAnyDeal);
    const { answer, isNew } = await submit("table", { difficulty: this.#preferred, ...wanted });
    if (answer.unrated && wanted.difficulty) prefer({ difficulty: wanted.difficulty });
    this.screen.open(answer, isNew, !wanted.deal);
  }

  /** @param {{ deal?: string, difficulty?: string }} choice */
  async newGame({ deal, difficulty = this.difficulty } = {}) {
    const { game, difficulties, partingQuestion } = this.screen;
    const givenUp = game?.yours && !game.isOver ? game : undefined;
    const isDealt = await this.#replace(async () => {
      if (!game?.yours) await post("session");
      const state = await make("games", { deal, difficulty, replaces: game?.yours ? game.id : undefined });
      prefer({ difficulty });
      if (state.id === game?.id) notify(alreadyDealt(state, difficulty, difficulties));
      return state;
    }, !deal);
    const wasPlayed = isDealt && givenUp && givenUp.state.moves + givenUp.state.undos > 0;
    if (wasPlayed && difficulties[givenUp.state.difficulty].rated) partingQuestion.ask(givenUp);
  }

  restart() {
    const { difficulty } = this;
    return this.#replace(async () => {
      const state = await make(`games/${this.screen.game?.id}/restart`);
      if (state.unrated) prefer({ difficulty });
      return state;
    });
  }

  /**
   * Opens an unfinished game. The game that was on the screen stays unfinished.
   * @param {string} gameId
   */
  resume(gameId) {
    return this.#replace(async () => {
      const state = await get(`games/${gameId}`);
      const { game } = this.screen;
      if (game?.yours && !game.isOver) await post(`games/${game.id}/commands`, { type: "pause", id: newId() });
      return state;
    });
  }

  /**
   * @param {() => Promise<FullState>} fetchGame
   * @returns {Promise<boolean>} whether another game is now on the screen
   */
  async #replace(fetchGame, isAnyDeal = false) {
    if (this.#isBusy) return false;
    this.#isBusy = true;
    try {
      await this.#saved();
      const state = await fetchGame();
      if (state.id === this.screen.game?.id) return false;
      this.screen.open(state, true, isAnyDeal);
      return true;
    } finally {
      this.#isBusy = false;
    }
  }

  /** Waits until the server has every move, because the moves decide whether a game that is left counts as played. */
  async #saved() {
    const deadline = performance.now() + SAVE_WAIT_MS;
    while (this.screen.game?.unsaved) {
      if (this.screen.game.connection === "down" || performance.now() > deadline) throw new ApiError(UNREACHABLE);
      await new Promise((resolve) => setTimeout(resolve, SAVE_POLL_MS));
    }
  }
}
