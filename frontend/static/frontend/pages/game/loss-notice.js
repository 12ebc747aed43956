import { byId } from "../../lib/dom.js";
import { uploads } from "../../net/device-games.js";

/** @import { Cursor } from "../../board/cursor.js" */

/** This notice says that some play will never be saved. It stays until it is closed, whichever game is on the screen. */
export class LossNotice {
  #panel = byId("loss");
  #text = byId("loss-text");
  #cursor;

  /** @param {Cursor} cursor */
  constructor(cursor) {
    this.#cursor = cursor;
    uploads.addEventListener("refused", (event) => {
      this.#panel.hidden = false;
      this.#text.append(/** @type {CustomEvent<string>} */ (event).detail, " ");
    });
    byId("close-loss").addEventListener("click", () => this.close());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  close() {
    if (this.#panel.contains(document.activeElement)) this.#cursor.focus();
    this.#panel.hidden = true;
    this.#text.replaceChildren();
  }
}
