import { capitalised, counted, pileName, runName } from "../../board/names.js";
import { parseMove } from "../../board/rules/notation.js";
import { HOME } from "../../board/rules/piles.js";
import { byId, setText } from "../../lib/dom.js";
import { announce } from "../../lib/messages.js";

/** @import { Cursor } from "../../board/cursor.js" */
/** @import { Hints } from "../../net/hints.js" */
/** @import { WhatIf } from "./what-if.js" */

const TITLES = {
  winning: "You can win",
  suggestion: "Best guess",
  unknown: "Too close to call",
  lost: "No win from here",
  blocked: "No moves left",
  searching: "Curio is thinking",
  failed: "No hint this time",
};

/** @type {Record<string, string>} */
const ICONS = { unknown: "help", "what-if": "lost" };

const STAGES = {
  starting: "The solver is starting for the first time, which takes a few seconds. You can play on.",
  waiting: "Waiting for a turn at the solver. You can play on.",
  searching: "Looking for a way to win. You can play on.",
};

/** Curio is the character who gives hints. This class draws its panel, marks the board, and tells screen readers. */
export class Curio {
  #panel = byId("curio");
  #progress = byId("curio-progress", HTMLProgressElement);
  #spoken = "";

  /** @param {Cursor} cursor */
  constructor(cursor) {
    this.cursor = cursor;
    this.view = cursor.view;
  }

  /**
   * @param {Hints} hints
   * @param {WhatIf | null} whatIf the trap that the board is showing
   */
  show(hints, whatIf) {
    const { answer, search, failure } = hints;
    const focused = document.activeElement;
    const hadFocus = !!focused?.closest("#curio, #blocked");
    const isOpen = !!(answer || search || failure);
    this.#panel.hidden = !isOpen;
    this.#mark(whatIf ? null : answer, whatIf?.trap.stuck);
    if (whatIf) this.#fillWhatIf(whatIf);
    else if (isOpen) this.#fill(hints);
    else this.#spoken = "";

    // The focus goes to the title and not to the next button, so that a late Enter neither rewinds nor deals.
    if (hadFocus && !focused?.getClientRects().length) {
      if (isOpen) byId("curio-title").focus({ preventScroll: true });
      else this.cursor.focus();
    }
  }

  /** Makes the next `show` speak, even if nothing has changed. */
  repeat() {
    this.#spoken = "";
  }

  /** @param {Hints} hints */
  #fill({ answer, search, failure, withholdsMove }) {
    const settled = search ? null : answer;
    const mood = search ? "searching" : (answer?.verdict ?? "failed");
    const offersMove = withholdsMove && mood === "winning";
    const title = search?.deeper ? "Searching deeper" : offersMove ? "You can still win" : TITLES[mood];
    const detail = settled?.moves_to_win ? `in ${counted(settled.moves_to_win, "move")}` : "";
    const advice = [answer?.explanation, answer?.trap?.warning].filter(Boolean).join(" ");
    const text = search ? STAGES[search.stage] : failure || advice;
    const isDeadEnd = mood === "lost" || mood === "blocked";
    const rewind = settled?.rewind_moves ? `Rewind ${counted(settled.rewind_moves, "move")}` : "";

    this.#write(mood, `${title} ${detail}`.trim(), text);
    setText("curio-why", "Show why");
    byId("curio-why").hidden = !settled?.trap;
    byId("curio-move").hidden = !offersMove;
    setText("curio-rewind", rewind);
    byId("curio-rewind").hidden = !rewind;
    byId("curio-new-deal").hidden = !isDeadEnd || !!rewind;
    byId("curio-deeper").hidden = !settled?.can_deepen;
    byId("curio-cancel").hidden = this.#progress.hidden = !search;
    if (search?.stage === "searching" && search.progress !== null) this.#progress.value = search.progress;
    else this.#progress.removeAttribute("value");

    const offers = [rewind, settled?.can_deepen && "Search deeper", settled?.trap && "Show why", offersMove && "Show the move"].filter(Boolean);
    const sentences = [`${byId("curio-verdict").textContent}.`, this.#inWords(settled), text];
    if (offers.length) sentences.push(`Curio offers: ${offers.join(", ")}.`);
    // Most first searches end before a screen reader could finish announcing them.
    const isBrief = search?.stage === "searching" && !search.deeper;
    if (!isBrief) this.#say(sentences.filter(Boolean).join(" "));
  }

  /** @param {WhatIf} whatIf */
  #fillWhatIf({ trap, made, moves, last, isAtEnd }) {
    const title = moves.length > 1 ? `What if: ${made} of ${moves.length}` : "What if";
    this.#write("what-if", title, trap.explanation);
    setText("curio-why", isAtEnd ? "Back to game" : "Next move");
    const said = [`${title}.`, this.#inWords(last), made === 1 && trap.explanation, isAtEnd && "That is the dead end. Your game has not changed."];
    this.#say(said.filter(Boolean).join(" "));
  }

  /**
   * @param {string} mood
   * @param {string} title
   * @param {string} text
   */
  #write(mood, title, text) {
    this.#panel.dataset.mood = mood;
    this.#panel.querySelector("h2 use")?.setAttribute("href", `#icon-${ICONS[mood] ?? mood}`);
    setText("curio-verdict", title);
    setText("curio-text", text);
  }

  /**
   * @param {Hint | null} hint
   * @param {Card[]} stuck the cards of a dead end
   */
  #mark(hint, stuck = []) {
    const target = hint?.move && parseMove(hint.move)?.target;
    const cards = hint?.cards ?? [];
    this.view.mark("hint-source", { cards });
    this.view.mark("hint-target", { piles: target ? [target === HOME ? cards[0][1] : target] : [] });
    this.view.mark("hint-goal", { cards: hint?.goal && !cards.includes(hint.goal) ? [hint.goal] : stuck });
  }

  /**
   * Describes the hint's marks, for those who cannot see them.
   * @param {Pick<Hint, "move" | "cards"> | null} hint
   */
  #inWords(hint) {
    const move = hint?.move && parseMove(hint.move);
    if (!move) return "";
    const { rules } = this.view;
    const run = capitalised(runName(rules, hint.cards));
    return `${run}, ${pileName(rules, move.source)} to ${pileName(rules, move.target)}.`;
  }

  /** @param {string} text */
  #say(text) {
    if (text !== this.#spoken) announce(text);
    this.#spoken = text;
  }
}
