import { notify } from "../../lib/messages.js";
import { explain, post } from "../../net/api.js";

/** This class asks how hard a finished rated game was. One tap answers, and another changes the answer. */
export class FeedbackQuestion {
  #gameId = "";
  /** Answers go one at a time, so that the last tap is the one that stands. */
  #sending = Promise.resolve();
  #root;
  #buttons;

  /**
   * @param {HTMLElement} root
   * @param {() => void} [onSaved]
   */
  constructor(root, onSaved) {
    this.#root = root;
    this.#buttons = [...root.querySelectorAll("button")].filter(({ value }) => value);
    this.onSaved = onSaved;
    for (const button of this.#buttons) {
      button.addEventListener("click", () => {
        const gameId = this.#gameId;
        this.#sending = this.#sending.then(() => this.#send(gameId, button.value));
      });
    }
  }

  /** @param {string} gameId */
  ask(gameId) {
    this.#gameId = gameId;
    this.showAnswer(null);
    this.#root.hidden = false;
  }

  close() {
    this.#gameId = "";
    this.#root.hidden = true;
  }

  /** @param {string | null} answer */
  showAnswer(answer) {
    for (const button of this.#buttons) button.setAttribute("aria-pressed", String(button.value === answer));
  }

  /**
   * @param {string} gameId
   * @param {string} answer
   */
  async #send(gameId, answer) {
    try {
      await post(`games/${gameId}/feedback`, { answer });
    } catch (error) {
      return notify(explain(error));
    }
    if (gameId !== this.#gameId) return;
    this.showAnswer(answer);
    this.onSaved?.();
  }
}
