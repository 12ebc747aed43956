import { capitalised, pileName } from "./names.js";
import { parseMove } from "./rules/notation.js";
import { cardsIn, isColumn, topOf } from "./rules/piles.js";

/** @import { Hand } from "./hand.js" */

const PILE_KEY = /^[1-8a-dh]$/;
// An Enter this soon after a typed move is taken as habit, and picks nothing up.
const AFTERTHOUGHT_MS = 1500;

/** This class reads moves typed in the game's notation. It makes each as soon as it can mean only one thing. */
export class TypedMoves {
  #text = "";
  #madeAt = -Infinity;
  #skipsCount = false;

  /**
   * @param {Hand} hand
   * @param {(text: string) => void} prompt shows a text to the player, or clears it if the text is empty
   */
  constructor(hand, prompt) {
    this.hand = hand;
    this.view = hand.view;
    this.prompt = prompt;
    this.view.root.addEventListener("position", () => this.clear());
    this.view.root.addEventListener("pointerdown", () => this.clear());
  }

  clear() {
    if (!this.#text) return;
    this.#text = "";
    this.view.mark("typed");
    this.prompt("");
  }

  /**
   * @param {string} key in lower case
   * @returns {boolean} whether the key was part of a move
   */
  press(key) {
    if (this.#isAfterthought(key)) return true;
    const text = this.#text;
    if (!text) return PILE_KEY.test(key) && this.#begin(key);
    if (key === "escape" || key === "backspace") this.clear();
    else if (text.length === 2 && key === "v") this.#ask(`${text}v`, "How many cards? 1 to 9, or A to D for 10 to 13.");
    else if (text.length === 2 && (key === "enter" || PILE_KEY.test(key))) {
      this.#make(text);
      this.#madeAt = -Infinity;
      if (key !== "enter") this.#begin(key);
    } else if (key.length > 1) {
      this.clear();
      return key === "enter";
    } else if (text.length === 1 && this.#needsCount(text, key)) {
      this.#ask(text + key, "Enter moves one card. For more, type V and how many.");
    } else this.#make(text + key);
    return true;
  }

  /** @param {string} key */
  #isAfterthought(key) {
    const skipsCount = this.#skipsCount;
    const isSoon = performance.now() - this.#madeAt < AFTERTHOUGHT_MS;
    // However late it comes, V can only belong to the move before it.
    this.#skipsCount = this.#madeAt > -Infinity && key === "v";
    if (skipsCount || this.#skipsCount) return true;
    this.#madeAt = -Infinity;
    return isSoon && key === "enter";
  }

  /** @param {string} key */
  #begin(key) {
    const { hand, view } = this;
    if (!hand.owner.canPlay()) return false;
    if (hand.held) hand.dropOn(key);
    else {
      this.#ask(key, `${capitalised(pileName(view.rules, key))} to where?`);
      if (topOf(view.board, key).index >= 0) view.mark("typed", { piles: [key] });
    }
    return true;
  }

  /**
   * @param {string} source
   * @param {string} target
   */
  #needsCount(source, target) {
    const { board, rules } = this.view;
    const isEmptyColumn = isColumn(target) && !cardsIn(board, target).length;
    return isEmptyColumn && "text" in rules.resolve(board, { source, target, count: 2 });
  }

  /**
   * @param {string} text
   * @param {string} question
   */
  #ask(text, question) {
    this.#text = text;
    this.prompt(`${text} … ${question}`);
  }

  /** @param {string} text */
  #make(text) {
    this.clear();
    this.#madeAt = performance.now();
    const move = parseMove(text);
    if (move) this.hand.attempt(move);
    else this.hand.owner.refuse(this.view.rules.refusal("bad_notation", { text }).message);
  }
}
