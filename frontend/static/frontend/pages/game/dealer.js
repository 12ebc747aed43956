import { notify } from "../../lib/messages.js";
import { ApiError, UNREACHABLE, get, make, post, submit } from "../../net/api.js";
import { newId } from "../../net/ids.js";
import { prefer, preferences } from "../../net/preferences.js";
import { dealName, nextNumber } from "./game-names.js";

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
  /** These are the terms on which a game was last given up. */
  #lastAsked = { gameId: "", terms: {} };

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
  newGame({ deal, difficulty = this.difficulty } = {}) {
    const { game, difficulties } = this.screen;
    return this.#giveUpFor("deal", !deal, async (terms) => {
      if (!game?.yours) await post("session");
      const state = await make("games", { deal, difficulty, replaces: game?.yours ? game.id : undefined, ...terms });
      prefer({ difficulty });
      if (state.id === game?.id) notify(alreadyDealt(state, difficulty, difficulties));
      return state;
    });
  }

  /** Deals the number after the one on the table, at the same difficulty. */
  async nextDeal() {
    const { game, difficulties } = this.screen;
    const number = game && nextNumber(game, difficulties);
    if (number) await this.newGame({ deal: String(number), difficulty: game.state.difficulty });
  }

  async restart() {
    const { difficulty } = this;
    const { game } = this.screen;
    if (!game || !(game.isOver || game.hadMove)) return;
    await this.#giveUpFor("restart", false, async (terms) => {
      const state = await make(`games/${game.id}/restart`, terms);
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
      await this.#saved();
      const state = await get(`games/${gameId}`);
      const { game } = this.screen;
      if (game?.yours && !game.isOver) await post(`games/${game.id}/commands`, { type: "pause", id: newId() });
      return state;
    });
  }

  /**
   * Gives up the game on the table for another. It asks the player first, if they have something to lose.
   * @param {"deal" | "restart"} purpose
   * @param {boolean} isAnyDeal
   * @param {(terms: { after?: string | null }) => Promise<FullState>} deal
   */
  async #giveUpFor(purpose, isAnyDeal, deal) {
    const { game, giveUpQuestion, partingQuestion } = this.screen;
    if (!game?.yours || game.isOver) {
      // If the answer to giving up was lost, the very same request fetches it and deals nothing more.
      const terms = this.#lastAsked.gameId === game?.id ? this.#lastAsked.terms : {};
      return void (await this.#replace(() => deal(terms), isAnyDeal));
    }

    /** @param {{ after?: string | null }} terms */
    const send = (terms) => {
      this.#lastAsked = { gameId: game.id, terms };
      return deal(terms);
    };
    let wasAsked = false;
    const isDealt = await this.#replace(async () => {
      if (!giveUpQuestion.isNeeded(game)) await this.#saved();
      if (!giveUpQuestion.isNeeded(game)) {
        try {
          // The server refuses if a move, from this tab or another, has reached it first.
          return await send({ after: game.state.head });
        } catch (error) {
          if (!(error instanceof ApiError && error.reason === "stale")) throw error;
        }
      }
      wasAsked = true;
      if (!(await giveUpQuestion.ask(game, purpose))) return null;
      await this.#saved();
      return send({});
    }, isAnyDeal);
    if (isDealt && (wasAsked || game.hadMove)) partingQuestion.ask(game, this.screen.game);
  }

  /**
   * @param {() => Promise<FullState | null>} fetchGame gives null if the player has changed their mind
   * @returns {Promise<boolean>} whether another game is now on the screen
   */
  async #replace(fetchGame, isAnyDeal = false) {
    if (this.#isBusy) return false;
    this.#isBusy = true;
    try {
      const state = await fetchGame();
      if (!state || state.id === this.screen.game?.id) return false;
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
