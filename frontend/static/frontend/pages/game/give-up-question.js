import { byId, openDialog, setText } from "../../lib/dom.js";
import { enable } from "../../lib/elements.js";
import { grouped } from "../../lib/format.js";
import { explain, get } from "../../net/api.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */
/** @import { Unwinnable } from "./unwinnable.js" */

// The button that gives up ignores presses for this long, because it may have appeared under a tapping finger.
const DEAF_MS = 500;
const WORDS = {
  deal: { title: "Give up this game?", yes: "Give up" },
  restart: { title: "Restart this game?", yes: "Start over" },
};

/** This class knows whether a game is worth a question before it is given up, and asks that question. */
export class GiveUpQuestion {
  #dialog = byId("give-up-dialog", HTMLDialogElement);
  #yes = byId("give-up-yes");
  /** These are the moves after which Curio last proved a game lost. */
  #lost = { gameId: "", moves: /** @type {string[]} */ ([]) };

  /**
   * @param {Record<string, Difficulty>} difficulties
   * @param {Unwinnable} unwinnable
   */
  constructor(difficulties, unwinnable) {
    this.difficulties = difficulties;
    this.unwinnable = unwinnable;
    this.#yes.addEventListener("click", () => this.#yes.getAttribute("aria-disabled") === "false" && this.#dialog.close("yes"));
  }

  /**
   * Remembers Curio's proof of a loss, which outlasts the hint. Withdraws the question if the game ends elsewhere.
   * @param {SyncedGame} game
   */
  follow(game) {
    if (game.isOver) this.#dialog.close();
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
  async ask(game, purpose) {
    setText("give-up-title", WORDS[purpose].title);
    setText("give-up-yes", WORDS[purpose].yes);
    setText("give-up-text", game.isRanked ? "It will count as lost." : "You cannot go on with it afterwards. It is unranked, so your records stay as they are.");
    if (game.isRanked) this.#tellStreak(game).catch(explain);
    enable(this.#yes, false);
    const timer = setTimeout(() => enable(this.#yes, true), DEAF_MS);
    this.#dialog.returnValue = "";
    openDialog("give-up-dialog");
    await new Promise((resolve) => this.#dialog.addEventListener("close", resolve, { once: true }));
    clearTimeout(timer);
    return this.#dialog.returnValue === "yes";
  }

  /** @param {SyncedGame} game */
  async #tellStreak({ state: { difficulty } }) {
    const streak = (await get("records"))[difficulty]?.streak;
    if (!streak) return;
    const wins = streak === 1 ? "1 win" : `${grouped(streak)} wins`;
    setText("give-up-text", `It will count as lost, and end your ${this.difficulties[difficulty].label} streak of ${wins}.`);
  }
}
