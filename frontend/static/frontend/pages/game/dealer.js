import { sameBoard } from "../../board/rules/piles.js";
import { notify } from "../../lib/messages.js";
import { ApiError, UNREACHABLE, get, make, post } from "../../net/api.js";
import { uploadObstacle, uploadWaiting } from "../../net/device-games.js";
import { newId } from "../../net/ids.js";
import { prefer, preferences } from "../../net/preferences.js";
import { isOutOfReach } from "../../net/probe.js";
import { lastSeenCollection } from "./collections.js";
import { dealName, nextNumber } from "./game-names.js";
import { OfflineDealer } from "./offline-dealer.js";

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

/**
 * The dealer fetches games and puts them on the screen. With no server it has the device deal them.
 * Each method rejects with an `ApiError` when it cannot.
 */
export class Dealer {
  #isBusy = false;
  /** These are the terms on which a game was last given up. */
  #lastAsked = { gameId: "", terms: {} };
  #offline;

  /**
   * @param {SoloScreen} screen
   * @param {PageData} page
   */
  constructor(screen, page) {
    this.#offline = new OfflineDealer(page);
    this.screen = screen;
  }

  /** This is the difficulty that New Deal draws from. After an unrated or unranked game, it is the one last asked for. */
  get difficulty() {
    const { game } = this.screen;
    return game?.isRanked && !game.unrated ? game.state.difficulty : this.preferred;
  }

  get preferred() {
    return preferences.difficulty in this.screen.difficulties ? preferences.difficulty : "easy";
  }

  /**
   * Deals the page's first game on the device.
   * @param {PageData["wanted"]} wanted
   */
  async dealFirstOffline({ deal, difficulty = this.preferred }) {
    const hasDeals = !this.screen.difficulties[difficulty].rated || lastSeenCollection(difficulty)?.deals.length;
    const state = await this.#offline.prepare({ deal, difficulty: hasDeals ? difficulty : "easy" });
    this.screen.open(this.#offline.begin(state), true, !deal);
  }

  /** @param {{ deal?: string, difficulty?: string }} choice */
  async newGame({ deal, difficulty = this.difficulty } = {}) {
    const { game, difficulties } = this.screen;
    /** @param {FullState} state */
    const noted = (state) => {
      prefer({ difficulty });
      if (state.id === game?.id) notify(alreadyDealt(state, difficulty, difficulties));
      return state;
    };
    await this.#giveUpFor("deal", !deal, {
      onServer: async (terms) => {
        if (!game?.yours) await post("session");
        return make("games", { deal, difficulty, replaces: game?.yours ? game.id : undefined, ...terms });
      },
      onDevice: () => this.#offline.prepare({ deal, difficulty }),
      noted,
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
    await this.#giveUpFor("restart", false, {
      onServer: (terms) => make(`games/${game.id}/restart`, terms),
      onDevice: async () => {
        const { deal, difficulty: played } = game.state;
        if (!game.isRanked || !deal) throw new ApiError("An imported or practice game needs the server to restart, and it cannot be reached.");
        return { ...(await this.#offline.prepare({ deal, difficulty: played })), by_number: game.isByNumber };
      },
      noted: (state) => {
        if (state.unrated) prefer({ difficulty });
        return state;
      },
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
   * @param {object} ways
   * @param {(terms: { after?: string | null }) => Promise<FullState>} ways.onServer
   * @param {() => Promise<FullState>} ways.onDevice
   * @param {(state: FullState) => FullState} ways.noted is told what was dealt
   */
  async #giveUpFor(purpose, isAnyDeal, { onServer, onDevice, noted }) {
    const { game, giveUpQuestion, partingQuestion } = this.screen;
    const isOpen = () => !!game?.yours && !game.isOver;
    const wasOpen = isOpen();
    let wasAsked = false;
    const mayGiveUp = (isChangedElsewhere = false) => {
      if (!game || wasAsked || !(isChangedElsewhere || (isOpen() && giveUpQuestion.isNeeded(game)))) return true;
      wasAsked = true;
      return giveUpQuestion.ask(game, purpose);
    };

    const fromServer = async () => {
      await this.#saved();
      if (!game || !isOpen()) {
        // If the answer to giving up was lost, the very same request fetches it and deals nothing more.
        return onServer(this.#lastAsked.gameId === game?.id ? this.#lastAsked.terms : {});
      }
      /** @param {{ after?: string | null }} terms */
      const send = (terms) => {
        this.#lastAsked = { gameId: game.id, terms };
        return onServer(terms);
      };
      if (!wasAsked && !giveUpQuestion.isNeeded(game)) {
        try {
          // The server refuses if a move, from this tab or another, has reached it first.
          return await send({ after: game.state.head });
        } catch (error) {
          if (!(error instanceof ApiError && error.reason === "stale")) throw error;
        }
      }
      if (!(await mayGiveUp(true))) return null;
      await this.#saved();
      return send({});
    };

    const fromDevice = async () => {
      const state = await onDevice();
      if (!(await mayGiveUp())) return null;
      if (game && isOpen()) {
        // An untouched game of the same deal is kept. With a new clock, a player could study the deal for free.
        const isSame = game.isRanked && state.difficulty === game.state.difficulty && sameBoard(state.layout, game.layout);
        if (isSame && !game.hadMove) return { ...state, id: game.id };
        game.play({ type: "abandon" });
      }
      return this.#offline.begin(state);
    };

    const isDealt = await this.#replace(async () => {
      if (!(await mayGiveUp())) return null;
      // The choice is made before anything is sent. A request that then has no answer may have dealt a game, so it only fails.
      const isOffline = game?.connection !== "up" && (await isOutOfReach());
      const state = await (isOffline ? fromDevice() : fromServer());
      return state && noted(state);
    }, isAnyDeal);
    const next = this.screen.game;
    if (isDealt && game && wasOpen && (wasAsked || game.hadMove) && !next?.isOnlyOnDevice) partingQuestion.ask(game, next);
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
    await uploadWaiting();
    const deadline = performance.now() + SAVE_WAIT_MS;
    while (this.screen.game?.unsaved) {
      if (this.screen.game.connection === "down" || performance.now() > deadline) throw new ApiError(uploadObstacle() || UNREACHABLE);
      await new Promise((resolve) => setTimeout(resolve, SAVE_POLL_MS));
    }
  }
}
