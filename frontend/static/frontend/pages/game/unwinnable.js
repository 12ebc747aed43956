import { freeCells } from "../../board/names.js";
import { byId, setText } from "../../lib/dom.js";
import { explain, get } from "../../net/api.js";
import { noteSeal } from "../../net/sealed-deals.js";
import { localSolver } from "../../solver/local-solver.js";
import { maySolveOnDevice } from "./device-adviser.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

/**
 * Words the warning. With one cell or none it is the usual answer, and the warning says so.
 * @param {number} cells
 */
function warning(cells) {
  if (!cells) return "Like nearly every deal, this one cannot be won without free cells. New Deal finds one that can.";
  return `${cells === 1 ? "Like most deals, this one" : "This deal"} cannot be won with ${freeCells(cells)}.`;
}

/**
 * Returns whether a deal has no first move, which is common with no cells. Undo and Restart cannot help, so it gets
 * this warning in place of the notice for a blocked game.
 * @param {SyncedGame} game
 */
export const isBlockedAsDealt = (game) => game.yours && game.isRanked && game.status === "blocked" && !game.hadMove;

/** This class shows a lasting warning if the deal has no win. Play never waits for the answer. */
export class Unwinnable {
  /** @type {SyncedGame | null} */
  #game = null;
  #isAsked = false;
  #isSearched = false;

  /** Whether the deal on the table is known to have no win. */
  get isProved() {
    return !byId("unwinnable").hidden;
  }

  /**
   * @param {SyncedGame} game
   * @param {Difficulty} difficulty
   */
  show(game, { rated, cells }) {
    if (game !== this.#game) {
      this.#game = game;
      this.#isAsked = this.#isSearched = false;
      setText("unwinnable-text", "");
      byId("unwinnable").hidden = true;
    }
    if (isBlockedAsDealt(game)) return this.#warn(game);
    // Only deals with a known win are ever published, and a pasted board has no number to ask about.
    // Imports with few cells were once stored as Hard, whose verdict would not be theirs.
    const isAskable = !rated && game.state.deal !== null && cells === game.state.board.cells.length;
    if (!isAskable || this.#isAsked || !game.yours || game.isOver) return;
    if (game.connection === "down") this.#searchOnDevice(game);
    if (game.connection !== "up") return;
    this.#isAsked = true;
    this.#ask(game).catch((error) => {
      explain(error);
      if (error.reason === "no_assistance") noteSeal(game.state.deal, true);
      // The next change to the game asks again, unless the deal is sealed for a contest.
      if (game === this.#game && error.status !== 403) this.#isAsked = false;
    });
  }

  /** @param {SyncedGame} game */
  async #ask(game) {
    const { deal, difficulty } = game.state;
    const { winnable } = await get(`deals/${deal}?difficulty=${difficulty}`);
    noteSeal(deal, false);
    if (winnable === false) this.#warn(game);
  }

  /** @param {SyncedGame} game */
  async #searchOnDevice(game) {
    if (this.#isSearched || !maySolveOnDevice({ deal: game.state.deal, isUnassisted: game.isUnassisted })) return;
    this.#isSearched = true;
    // The solver fails if its files never reached this device, and the server is then asked once it is back.
    const outcome = await localSolver.solve(game.layout, { shortening: 0 }).catch(() => null);
    if (outcome?.verdict === "unsolvable") this.#warn(game);
  }

  /** @param {SyncedGame} game */
  #warn(game) {
    if (game !== this.#game) return;
    byId("unwinnable").hidden = false;
    setText("unwinnable-text", warning(game.layout.cells.length));
  }
}
