import { capitalised, counted, pileName, runName } from "../../board/names.js";
import { parseMove } from "../../board/rules/notation.js";
import { HOME } from "../../board/rules/piles.js";
import { byId, setText } from "../../lib/dom.js";
import { announce } from "../../lib/messages.js";

/** @import { Cursor } from "../../board/cursor.js" */
/** @import { Hints } from "../../net/hints.js" */

const TITLES = {
  winning: "You can win",
  suggestion: "Best guess",
  lost: "No win from here",
  blocked: "No moves left",
  searching: "Curio is thinking",
  failed: "No hint this time",
};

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

  /** @param {Hints} hints */
  show(hints) {
    const { answer, search, failure } = hints;
    const focused = document.activeElement;
    const hadFocus = !!focused?.closest("#curio, #blocked");
    const isOpen = !!(answer || search || failure);
    this.#panel.hidden = !isOpen;
    this.#mark(answer);
    if (isOpen) this.#fill(hints);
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
  #fill({ answer, search, failure }) {
    const settled = search ? null : answer;
    const mood = search ? "searching" : (answer?.verdict ?? "failed");
    const title = search?.deeper ? "Searching deeper" : TITLES[mood];
    const detail = settled?.moves_to_win ? `in ${counted(settled.moves_to_win, "move")}` : "";
    const text = search ? STAGES[search.stage] : failure || (answer?.explanation ?? "");
    const isDeadEnd = mood === "lost" || mood === "blocked";
    const rewind = settled?.rewind_moves ? `Rewind ${counted(settled.rewind_moves, "move")}` : "";

    this.#panel.dataset.mood = mood;
    this.#panel.querySelector("h2 use")?.setAttribute("href", `#icon-${mood}`);
    setText("curio-verdict", `${title} ${detail}`.trim());
    setText("curio-text", text);
    setText("curio-rewind", rewind);
    byId("curio-rewind").hidden = !rewind;
    byId("curio-new-deal").hidden = !isDeadEnd || !!rewind;
    byId("curio-deeper").hidden = !settled?.can_deepen;
    byId("curio-cancel").hidden = this.#progress.hidden = !search;
    if (search?.stage === "searching" && search.progress !== null) this.#progress.value = search.progress;
    else this.#progress.removeAttribute("value");

    const offers = [rewind, settled?.can_deepen && "Search deeper"].filter(Boolean);
    const sentences = [`${byId("curio-verdict").textContent}.`, this.#inWords(settled), text];
    if (offers.length) sentences.push(`Curio offers: ${offers.join(", ")}.`);
    // Most first searches end before a screen reader could finish announcing them.
    const isBrief = search?.stage === "searching" && !search.deeper;
    if (!isBrief) this.#say(sentences.filter(Boolean).join(" "));
  }

  /** @param {Hint | null} hint */
  #mark(hint) {
    const target = hint?.move && parseMove(hint.move)?.target;
    const cards = hint?.cards ?? [];
    this.view.mark("hint-source", { cards });
    this.view.mark("hint-target", { piles: target ? [target === HOME ? cards[0][1] : target] : [] });
    this.view.mark("hint-goal", { cards: hint?.goal && !cards.includes(hint.goal) ? [hint.goal] : [] });
  }

  /**
   * Describes the hint's marks, for those who cannot see them.
   * @param {Hint | null} hint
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
