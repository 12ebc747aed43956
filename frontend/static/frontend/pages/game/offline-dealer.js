import { readDealNumber } from "../../board/rules/deal-numbers.js";
import { ApiError, UNREACHABLE } from "../../net/api.js";
import { addOfflineGame } from "../../net/device-games.js";
import { newGameId } from "../../net/ids.js";
import { localSolver } from "../../solver/local-solver.js";
import { lastSeenCollection, nextOfCollection } from "./collections.js";

/** This class deals games on the device. Each method rejects with an `ApiError` when it cannot. */
export class OfflineDealer {
  /** @param {PageData} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * Works out the first state of a game. Nothing is stored until `begin` is called.
   * @param {{ deal?: string | number, difficulty: string }} choice
   * @returns {Promise<FullState>}
   */
  async prepare({ deal: typed, difficulty: asked }) {
    const { difficulties, scoring } = this.page;
    const deal = typed ? this.#read(String(typed)) : await this.#draw(asked);
    const isOutside = difficulties[asked].rated && !this.#collection(asked).deals.includes(deal);
    const difficulty = isOutside ? "easy" : asked;
    const { rated, cells } = difficulties[difficulty];
    const layout = await fromSolver(localSolver.deal(deal, cells));
    return {
      ...{ type: "state", id: newGameId(), version: 0, head: null, status: "playing", forced: null, deal, difficulty },
      ...{ moves: 0, undos: 0, hints: 0, elapsed_ms: 0, score: rated ? null : scoring.start, can_undo: false, can_redo: false },
      ...{ board: layout, layout, line: [], redo: [], yours: true, lasting_pause: false, origin: "solo", contest: null },
      ...{ unrated: isOutside ? "outside" : null, by_number: !!typed, scoring: rated ? null : scoring, offline: true },
    };
  }

  /**
   * Stores a prepared game, and starts its clock.
   * @param {FullState} state
   */
  begin(state) {
    addOfflineGame({ state, dealt: { deal: Number(state.deal), difficulty: state.difficulty, by_number: state.by_number, at: Date.now() } });
    return state;
  }

  /** @param {string} typed */
  #read(typed) {
    const number = readDealNumber(this.page.deal_numbers, typed);
    if (typeof number !== "number") throw new ApiError(number.message);
    return number;
  }

  /** @param {string} difficulty */
  async #draw(difficulty) {
    const { rated, cells, label } = this.page.difficulties[difficulty];
    const deal = rated ? nextOfCollection(this.#collection(difficulty)) : await fromSolver(localSolver.randomWinnable(cells));
    if (!deal) throw new ApiError(`There are no ${label} deals at the moment.`);
    return deal;
  }

  /** @param {string} difficulty */
  #collection(difficulty) {
    const collection = lastSeenCollection(difficulty);
    const { label } = this.page.difficulties[difficulty];
    if (!collection) throw new ApiError(`The server cannot be reached, and this device has yet to see the ${label} deals. Choose a numbered deal.`);
    return collection;
  }
}

/**
 * Turns a failure of the solver, whose files may never have reached this device, into a message for the player.
 * @template T
 * @param {Promise<T>} answer
 */
function fromSolver(answer) {
  return answer.catch(() => Promise.reject(new ApiError(UNREACHABLE)));
}
