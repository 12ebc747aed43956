import { ApiError, UNREACHABLE, get, post, submit } from "../link/api.js";
import { newCommandId } from "../link/outbox.js";
import { prefer, preferences } from "../preferences.js";

/** @import { Table } from "./table.js" */

const SAVE_WAIT_MS = 5000;
const SAVE_POLL_MS = 25;

/** Puts games on the table. Each method rejects with an `ApiError` when it cannot. */
export class Dealer {
  #isBusy = false;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {PageData} page */
  async start({ game, wanted }) {
    if (game) return this.table.open(await get(`games/${game}`), false);
    await post("session");
    const difficulty = preferences.difficulty in this.table.difficulties ? preferences.difficulty : undefined;
    const { answer, isNew } = await submit("table", { difficulty, ...wanted });
    this.table.open(answer, isNew);
  }

  /** @param {{ deal?: string, difficulty?: string }} choice */
  newGame({ deal, difficulty = this.table.game?.state.difficulty } = {}) {
    return this.#replace(async () => {
      const { game } = this.table;
      if (!game?.yours) await post("session");
      const replaces = game?.yours && !game.isOver ? game.id : undefined;
      const state = await post("games", { deal, difficulty, replaces });
      prefer({ difficulty: state.difficulty });
      return state;
    });
  }

  restart() {
    return this.#replace(() => post(`games/${this.table.game?.id}/restart`));
  }

  /**
   * Take up a waiting game, and leave the one on the table to wait in its turn.
   * @param {string} gameId
   */
  resume(gameId) {
    return this.#replace(async () => {
      const state = await get(`games/${gameId}`);
      const { game } = this.table;
      if (game?.yours && !game.isOver) await post(`games/${game.id}/commands`, { type: "pause", id: newCommandId() });
      return state;
    });
  }

  /** @param {() => Promise<FullState>} fetchGame */
  async #replace(fetchGame) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      await this.#saved();
      const state = await fetchGame();
      if (state.id !== this.table.game?.id) this.table.open(state, true);
    } finally {
      this.#isBusy = false;
    }
  }

  /** Whether a game counts as played depends on its moves, so they must land before it is left. */
  async #saved() {
    const deadline = performance.now() + SAVE_WAIT_MS;
    while (this.table.game?.unsaved) {
      if (this.table.game.link === "down" || performance.now() > deadline) throw new ApiError(UNREACHABLE);
      await new Promise((resolve) => setTimeout(resolve, SAVE_POLL_MS));
    }
  }
}
