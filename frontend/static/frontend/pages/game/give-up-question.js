import { counted } from "../../board/names.js";
import { setText } from "../../lib/dom.js";
import { explain, get } from "../../net/api.js";
import { askFirst, withdrawQuestion } from "./ask-first.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */
/** @import { Unwinnable } from "./unwinnable.js" */

const WORDS = {
  deal: { title: "Give up this game?", yes: "Give up" },
  restart: { title: "Restart this game?", yes: "Start over" },
};

/** This class knows whether a game is worth a question before it is given up, and asks that question. */
export class GiveUpQuestion {
  /** These are the moves after which Curio last proved a game lost. */
  #lost = { gameId: "", moves: /** @type {string[]} */ ([]) };

  /**
   * @param {Record<string, Difficulty>} difficulties
   * @param {Unwinnable} unwinnable
   */
  constructor(difficulties, unwinnable) {
    this.difficulties = difficulties;
    this.unwinnable = unwinnable;
  }

  /**
   * Remembers Curio's proof of a loss, which outlasts the hint. Withdraws the question if the game ends elsewhere.
   * @param {SyncedGame} game
   */
  follow(game) {
    if (game.isOver) withdrawQuestion();
    if (game.hints.answer?.verdict !== "lost") return;
    const moves = game.shown.line.flat();
    if (moves.length === game.shown.moves) this.#lost = { gameId: game.id, moves };
  }

  /** @param {SyncedGame} game */
  isNeeded(game) {
    const line = game.shown.line.flat();
    const isProvedLost = this.#lost.gameId === game.id && this.#lost.moves.every((move, index) => move === line[index]);
    return game.hadMove && game.status !== "blocked" && !isProvedLost && !this.unwinnable.isProved;
  }

  /**
   * @param {SyncedGame} game
   * @param {keyof WORDS} purpose
   * @returns {Promise<boolean>} whether the player chose to give the game up
   */
  ask(game, purpose) {
    const text = game.isRanked ? "It will count as lost." : "You cannot go on with it afterwards. It is unranked, so your records stay as they are.";
    if (game.isRanked) this.#tellStreak(game).catch(explain);
    return askFirst({ ...WORDS[purpose], text });
  }

  /** @param {SyncedGame} game */
  async #tellStreak({ state: { difficulty } }) {
    const streak = (await get("records"))[difficulty]?.streak;
    if (!streak) return;
    const wins = counted(streak, "win");
    setText("give-up-text", `It will count as lost, and end your ${this.difficulties[difficulty].label} streak of ${wins}.`);
  }
}
