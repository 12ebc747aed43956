import { load, save } from "../../lib/storage.js";
import { explain, post } from "../../net/api.js";
import { newId } from "../../net/ids.js";

/** @import { SyncedGame } from "../../net/synced-game.js" */

const IDLE_MS = 5 * 60_000;
// A pause sent by a page that is closing can reach the server this long after the next page has opened.
const HANDOVER_MS = 3000;

/** This class stops the clock when the player goes away, and starts it when they are back. */
export class AutoPause {
  #idleTimer = 0;
  #isPausing = false;
  #arrivedAt = -Infinity;

  /** @param {() => SyncedGame | null} currentGame */
  constructor(currentGame) {
    this.currentGame = currentGame;
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#leave() : this.#arrive()));
    addEventListener("pagehide", () => this.#close());
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => this.#stir(), true);
  }

  /**
   * Call this when a game has been put on the screen.
   * @param {boolean} staysPaused
   */
  open(staysPaused) {
    const game = this.currentGame();
    if (document.hidden) return this.#leave();
    if (game && load("unsent-pause") === game.id) this.pause();
    else if (game?.status === "paused" && !staysPaused) game.setClock("resume");
    this.#arrive();
  }

  /** Pauses the game until the player resumes it. */
  pause() {
    save("away", null);
    save("unsent-pause", this.currentGame()?.id ?? null);
    this.#isPausing = true;
    this.currentGame()?.setClock("pause", { lasting: true });
  }

  /** Call this whenever the game changes. */
  follow() {
    const game = this.currentGame();
    const isUnsent = game?.status === "paused" && !game.isOnlyOnDevice && (game.state.status !== "paused" || game.unsaved > 0);
    if (this.#isPausing && !isUnsent) {
      save("unsent-pause", null);
      this.#isPausing = false;
    }
    const isJustBack = !document.hidden && performance.now() - this.#arrivedAt < HANDOVER_MS;
    if (isJustBack && game?.canPlay && game.status === "paused" && load("away") === game.id) {
      game.setClock("resume");
    }
  }

  /** Returns the game if this page may stop its clock. Only the page that played last may: another device could be playing. */
  #gameInCharge() {
    const game = this.currentGame();
    return game?.playedLast && game.yours && !game.isOver ? game : null;
  }

  #arrive() {
    this.#arrivedAt = performance.now();
    this.#stir();
    this.follow();
  }

  #leave() {
    const game = this.#gameInCharge();
    this.#arrivedAt = -Infinity;
    if (!game || game.status === "paused") return;
    save("away", game.id);
    game.setClock("pause");
  }

  #close() {
    this.#leave();
    const game = this.#gameInCharge();
    if (!game || game.isOnlyOnDevice || game.state.status === "paused") return;
    // A closing page's last frames may never be sent, but this request outlives it.
    const command = { type: "pause", id: newId(), lasting: load("away") !== game.id };
    post(`games/${game.id}/commands`, command, { outlivePage: true }).catch(explain);
  }

  #stir() {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.#gameInCharge() && this.pause(), IDLE_MS);
  }
}
