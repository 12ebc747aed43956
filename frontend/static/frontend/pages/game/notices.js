// This module shows the notices that cover the board when a game is paused, blocked, won or abandoned.

import { lapOfHonour } from "../../board/flourishes.js";
import { counted } from "../../board/names.js";
import { byId, setText } from "../../lib/dom.js";
import { clockTime } from "../../lib/format.js";
import { announce } from "../../lib/messages.js";
import { throwConfetti } from "./confetti.js";
import { isBlockedAsDealt } from "./unwinnable.js";

/** @import { Cursor } from "../../board/cursor.js" */
/** @import { SyncedGame } from "../../net/synced-game.js" */
/** @import { Banner } from "./banner.js" */
/** @import { DealLabel } from "./deal-label.js" */

const NOTICES = ["paused", "blocked", "won", "abandoned"];

/** @param {SyncedGame} game */
function pauseWords({ state, connection, unsaved, isOnlyOnDevice, isClockKnownToRunOnServer }) {
  if (isOnlyOnDevice) return "The clock is stopped, and the game is kept on this device.";
  if (state.status === "paused" && !unsaved) return "The clock is stopped, and the game is saved.";
  if (connection !== "down") return "Stopping the clock…";
  const kept = unsaved ? " Your latest moves are kept on this device." : "";
  if (state.status === "paused") return `The clock is stopped.${kept}`;
  if (!isClockKnownToRunOnServer) return `The clock is stopped here. If the server’s was left running, it counts up to five minutes.${kept}`;
  return `The server cannot be reached, so the clock runs on until it can.${kept}`;
}

export class Notices {
  /** @type {Status | undefined} */
  #status;
  #gameId = "";
  #bannerTimer = 0;

  /**
   * @param {Cursor} cursor
   * @param {Banner} banner
   * @param {DealLabel} dealLabel
   */
  constructor(cursor, banner, dealLabel) {
    this.cursor = cursor;
    this.banner = banner;
    this.dealLabel = dealLabel;
  }

  /** @param {SyncedGame} game */
  show(game) {
    const { status } = game;
    if (status === "paused") setText("paused-text", pauseWords(game));
    const isSameGame = game.id === this.#gameId;
    if (isSameGame && status === this.#status) return void (status === "won" && this.banner.follow(game));
    this.#status = status;
    this.#gameId = game.id;
    byId("confetti").replaceChildren();
    clearTimeout(this.#bannerTimer);

    const hadFocus = !!document.activeElement?.closest(".notice");
    for (const id of NOTICES) byId(id).hidden = true;
    byId("table").dataset.status = status;
    for (const link of document.querySelectorAll("[data-replay]")) {
      link.setAttribute("href", `/games/${game.id}/replay${link.getAttribute("data-replay")}`);
    }
    if (hadFocus) this.cursor.focus();

    if (status === "won") this.#celebrate(game, isSameGame);
    else if (status === "blocked") {
      if (isBlockedAsDealt(game)) return;
      byId("blocked").hidden = false;
      const advice = `No moves are left. ${game.canUndo ? "Undo, ask" : "Ask"} Curio, review the game, restart or take a new deal.`;
      // The move that blocked the game is announced next, and must not replace the advice.
      queueMicrotask(() => announce(advice));
    } else if (status !== "playing") this.#reveal(status);
  }

  /** @param {string} id */
  #reveal(id) {
    byId(id).hidden = false;
    // A pause focuses Resume. Other notices focus their title, so that a stray Enter does not deal a new game.
    const target = byId(id).querySelector(id === "paused" ? "button" : "h2");
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }

  /**
   * @param {SyncedGame} game
   * @param {boolean} isJustWon
   */
  #celebrate(game, isJustWon) {
    this.banner.fill(game);
    if (isJustWon) this.dealLabel.refresh();
    const wait = isJustWon ? this.cursor.view.settlesAt - performance.now() : 0;
    this.#bannerTimer = setTimeout(() => {
      this.#reveal("won");
      announce(`Won in ${counted(game.shown.moves, "move")}, time ${clockTime(game.elapsedMs)}.`);
      if (!isJustWon) return;
      lapOfHonour(this.cursor.view);
      throwConfetti(byId("confetti"));
    }, wait);
  }
}
