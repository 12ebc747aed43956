import { HOME } from "../../board/rules/piles.js";
import { byId } from "../../lib/dom.js";
import { notify } from "../../lib/messages.js";
import { load, save } from "../../lib/storage.js";
import { explain } from "../../net/api.js";
import { prefer, preferences, upload } from "../../net/preferences.js";

/** @import { Cursor } from "../../board/cursor.js" */
/** @import { SyncedGame } from "../../net/synced-game.js" */

// By this many moves a player knows the classic way, and has felt its taps.
const MOVES_BEFORE_OFFER = 12;
const MOVES_WHILE_SHOWN = 10;

/** This class offers Quick play once: when the player has just sent a card home by hand, or has a new deal. */
export class QuickPlayOffer {
  #strip = byId("quick-play-offer");
  #movesMade = Number(load("moves-by-pointer"));
  #hidesAt = Infinity;
  #seen = { id: "", turns: 0 };
  #usesPointer = false;

  /** @param {Cursor} cursor */
  constructor(cursor) {
    this.cursor = cursor;
    cursor.view.root.addEventListener("pointerdown", () => (this.#usesPointer = true));
    addEventListener("keydown", () => (this.#usesPointer = false));
    addEventListener("preferences", () => preferences.one_tap && this.#close());
    byId("decline-quick-play").addEventListener("click", () => this.#close());
    byId("accept-quick-play").addEventListener("click", () => {
      choose({ one_tap: true, auto_play: true });
      notify("Quick play is on. Tap a card again to try its next place. Settings can turn it off.");
    });
  }

  /** @param {SyncedGame} game */
  show(game) {
    const { line } = game.shown;
    const isNewGame = game.id !== this.#seen.id;
    const hasMoved = !isNewGame && line.length > this.#seen.turns && this.#usesPointer;
    this.#seen = { id: game.id, turns: line.length };
    if (hasMoved) this.#movesMade += 1;
    if (!game.canPlay || this.#movesMade >= this.#hidesAt) return this.#close();
    if (preferences.quick_play_offered || preferences.one_tap) return;
    if (hasMoved) save("moves-by-pointer", this.#movesMade);
    const isGoodMoment = isNewGame ? !line.length : hasMoved && line.at(-1)?.[0].endsWith(HOME);
    if (!isGoodMoment || this.#movesMade < MOVES_BEFORE_OFFER) return;
    this.#strip.hidden = false;
    this.#hidesAt = this.#movesMade + MOVES_WHILE_SHOWN;
    choose({ quick_play_offered: true });
  }

  #close() {
    if (this.#strip.hidden) return;
    if (this.#strip.contains(document.activeElement)) this.cursor.focus();
    this.#strip.hidden = true;
  }
}

/** @param {Partial<Preferences>} changes */
function choose(changes) {
  prefer(changes);
  upload(changes).catch(explain);
}
