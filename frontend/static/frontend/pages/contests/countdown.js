import { byId, setText } from "../../lib/dom.js";
import { announce } from "../../lib/messages.js";
import { ApiError, post } from "../../net/api.js";
import { playSound } from "../game/sound.js";
import { asPlayer } from "./same-player.js";

/** @import { AttemptScreen } from "./attempt-screen.js" */
/** @import { RaceConnection } from "./race-connection.js" */

const RETRY_MS = 500;

/** The countdown shows a racer the board, counts down to the start, and fetches the cards at zero. */
export class Countdown {
  hasBegun = false;
  #isDealing = false;

  /**
   * @param {RaceConnection} connection
   * @param {AttemptScreen} screen
   */
  constructor(connection, screen) {
    this.connection = connection;
    this.screen = screen;
  }

  /** Starts counting. This does not use the socket, so a connection that drops now delays nothing. */
  async begin() {
    this.hasBegun = true;
    this.screen.enter();
    for (let left = this.connection.msToStart; left > 0; left = this.connection.msToStart) {
      this.#count(Math.ceil(left / 1000));
      await sleep(left % 1000 || 1000);
    }
    setText("countdown-number", "Go");
    await this.deal();
  }

  /** Asks for the cards until the server gives them, or refuses for good. */
  async deal() {
    if (this.#isDealing) return;
    this.#isDealing = true;
    while (!this.screen.game) {
      try {
        const state = await asPlayer(() => post(`contests/${this.connection.id}/attempt`));
        byId("countdown").hidden = byId("unreachable").hidden = true;
        this.screen.open(state);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        // Another of the server's machines may be a moment behind the one that gave the time.
        if (error.reason !== "not_started") {
          this.#showTrouble(error.message);
          if (error.status && error.status < 500) break;
        }
        await sleep(RETRY_MS);
      }
    }
    this.#isDealing = false;
  }

  /** @param {number} seconds */
  #count(seconds) {
    if (byId("countdown-number").textContent === String(seconds)) return;
    announce(byId("countdown").hidden ? `The race starts in ${seconds}.` : String(seconds));
    byId("countdown").hidden = false;
    setText("countdown-number", seconds);
    playSound("move");
  }

  /** @param {string} message */
  #showTrouble(message) {
    setText("unreachable-reason", message);
    byId("countdown").hidden = true;
    byId("unreachable").hidden = false;
  }
}

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, Math.ceil(milliseconds)));
