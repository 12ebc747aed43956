import { readPile, readRow, whatCanMove, whereIs } from "../../board/queries.js";
import { RANKS, SUITS } from "../../board/rules/piles.js";
import { TypedMoves } from "../../board/typing.js";
import { openDialog } from "../../lib/dom.js";
import { keyOf } from "../../lib/keyboard.js";
import { notify, prompt } from "../../lib/messages.js";

/** @import { FreeBoard } from "../replay/free-board.js" */
/** @import { LessonScreen } from "../training/lesson-screen.js" */
/** @import { SoloScreen } from "./solo-screen.js" */
/** @import { UnassistedScreen } from "./unassisted-screen.js" */

const MODIFIERS = ["shift", "control", "alt", "meta", "capslock"];

/** This class handles the keys that work wherever the focus is. The board's `Cursor` handles the arrows. */
export class Keys {
  /**
   * This is the card that the player is asking for after W, as far as it has been typed.
   * @type {string | null}
   */
  #sought = null;

  /** @param {SoloScreen | UnassistedScreen | LessonScreen | FreeBoard} screen */
  constructor(screen) {
    this.screen = screen;
    this.typing = new TypedMoves(screen.hand, prompt);
    addEventListener("keydown", (event) => {
      if (!this.#press(event)) return;
      event.preventDefault();
      this.#catchFocus();
    });
    addEventListener("close", () => this.#catchFocus(), true);
  }

  /** Moves the focus to the board if nothing has it, so that a keyboard player need not tab into the page first. */
  #catchFocus() {
    const focused = document.activeElement;
    if (focused === document.body || focused?.closest("dialog:not([open])")) this.screen.cursor.focus();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was used
   */
  #press(event) {
    const { screen } = this;
    const key = keyOf(event);
    if (!screen.game || event.altKey || MODIFIERS.includes(key)) return false;
    // A tournament's page hides the room while it shows the standings.
    if (document.querySelector("dialog[open], #room[hidden]")) return false;

    if (event.ctrlKey || event.metaKey) {
      if (key === "z" && !event.shiftKey) screen.undo();
      else if (key === "z" || key === "y") screen.redo();
      return key === "z" || key === "y";
    }
    if (event.repeat) return false;
    screen.view.mark("found");
    // A paused board is hidden from the query keys too.
    const isHidden = screen.game.status === "paused";
    if (!isHidden && (this.#seek(key) || this.typing.press(key) || this.#boardKey(key))) return true;

    if (key === "p") screen.togglePause();
    else if (key === "i" && !event.shiftKey) screen.hint();
    else if (key === "i" && screen.game.hints.answer?.rewind) screen.rewind();
    else if (key === "i" && "showWhy" in screen && screen.game.hints.answer?.trap) screen.showWhy();
    else if (key === "i") screen.searchDeeper();
    else if (key === "q" && "askIfWinnable" in screen) screen.askIfWinnable();
    else if (key === "s") notify(screen.readCounters());
    else if (key === "?") openDialog("help-dialog");
    else return false;
    return true;
  }

  /** @param {string} key */
  #boardKey(key) {
    const { view, hand, cursor } = this.screen;
    if (key === "escape") {
      if (hand.held) hand.cancel();
      else this.screen.closeHint();
    } else if (key === "f") hand.sendAway(cursor.spot);
    else if (key === "r") notify(readPile(view, cursor.spot.pile));
    else if (key === "t") notify(readRow(view));
    else if (key === "m") notify(hand.showsDestinations ? whatCanMove(view) : "This game does not say what can move.");
    else if (key === "w") {
      this.#sought = "";
      prompt("Which card? Type its rank and suit, such as QH, or TS for the ten of spades.");
    } else if (key.startsWith("arrow") && !view.root.contains(document.activeElement)) cursor.focus();
    else return false;
    return true;
  }

  /** @param {string} key */
  #seek(key) {
    const sought = this.#sought;
    if (sought === null) return false;
    const { view } = this.screen;
    const letter = key === "1" || key === "0" ? "T" : key.toUpperCase();
    if (RANKS.includes(letter)) {
      this.#sought = letter;
      return true;
    }
    this.#sought = null;
    prompt("");
    if (!sought || !SUITS.includes(letter)) return key.length === 1;
    view.mark("found", { cards: [sought + letter] });
    notify(whereIs(view, sought + letter));
    return true;
  }
}
