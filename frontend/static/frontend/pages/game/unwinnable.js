import { counted } from "../../board/names.js";
import { byId, setText } from "../../lib/dom.js";
import { explain, get } from "../../net/api.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

/** This class shows a lasting warning if the deal has no win. Play never waits for the server's answer. */
export class Unwinnable {
  /** @type {SyncedGame | null} */
  #game = null;
  #isAsked = false;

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
      this.#isAsked = false;
      setText("unwinnable-text", "");
      byId("unwinnable").hidden = true;
    }
    // Only deals with a known win are ever published, and a pasted board has no number to ask about.
    // Imports with few cells were once stored as Hard, whose verdict would not be theirs.
    const isAskable = !rated && game.state.deal !== null && cells === game.state.board.cells.length;
    if (!isAskable || this.#isAsked || !game.yours || game.isOver || game.connection !== "up") return;
    this.#isAsked = true;
    this.#ask(game).catch((error) => {
      explain(error);
      // The next change to the game asks again, unless the deal is sealed for a contest.
      if (game === this.#game && error.status !== 403) this.#isAsked = false;
    });
  }

  /** @param {SyncedGame} game */
  async #ask(game) {
    const { deal, difficulty, board } = game.state;
    const { winnable } = await get(`deals/${deal}?difficulty=${difficulty}`);
    if (winnable !== false || game !== this.#game) return;
    byId("unwinnable").hidden = false;
    setText("unwinnable-text", `This deal cannot be won with ${counted(board.cells.length, "free cell")}.`);
  }
}
