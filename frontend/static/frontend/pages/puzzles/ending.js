import { bindActions, byId, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { notify } from "../../lib/messages.js";
import { explain, get } from "../../net/api.js";
import { press } from "../../net/press.js";
import { playSound } from "../game/sound.js";
import { showPanel } from "./panel.js";
import { Walkthrough } from "./walkthrough.js";
import { resultWords, signed, troubleWords } from "./words.js";

/** @import { BoardView } from "../../board/view.js" */
/** @import { SyncedGame } from "../../net/synced-game.js" */

/** The ending shows how a puzzle went: the result, the change in skill, why a move loses and, if asked, the answer. */
export class Ending {
  /** @type {SyncedGame | null} */
  #game = null;
  #isJustOver = false;
  #showsAnswer = false;
  #walkthrough;

  /** @param {BoardView} view */
  constructor(view) {
    this.#walkthrough = new Walkthrough(view);
    bindActions({
      answer: (button) => press(button, () => this.#showAnswer(), (message) => notify(troubleWords(message))),
      "step-back": () => this.#walkthrough.step(-1),
      "step-on": () => this.#walkthrough.step(1),
    });
  }

  get isOpen() {
    return !!this.#game;
  }

  /**
   * @param {SyncedGame} game
   * @param {{ isJustOver: boolean }} how
   */
  open(game, { isJustOver }) {
    const isSolved = game.status === "won";
    this.#game = game;
    this.#isJustOver = isJustOver;
    showPanel(resultWords(game.state));
    offer(isSolved ? ["answer", "next-puzzle"] : ["retry", "answer", "next-puzzle"], isSolved ? "next-puzzle" : "retry");
    if (isJustOver) playSound(isSolved ? "win" : "refusal");
    this.#debrief(game).catch((error) => game === this.#game && notify(troubleWords(explain(error))));
  }

  close() {
    this.#game = null;
    this.#showsAnswer = false;
    this.#walkthrough.close();
    offer([], "");
    for (const id of ["puzzle-change", "puzzle-move", "puzzle-facts"]) setText(id, "");
    document.getElementById("puzzle-guest")?.toggleAttribute("hidden", true);
  }

  /** @param {SyncedGame} game */
  async #debrief(game) {
    /** @type {Debrief} */
    const debrief = await get(`games/${game.id}/debrief`);
    // The player may have gone on meanwhile. Their skill has changed all the same.
    if (this.#isJustOver && debrief.skill !== null) setText("skill", debrief.skill);
    if (game !== this.#game || this.#showsAnswer) return;
    showFacts(game, debrief);
    if (debrief.why_lost) this.#showDeadEnd(game.shown, debrief.why_lost);
    else if (game.status === "won" && debrief.idea) setText("puzzle-text", `The danger is past. The idea: ${debrief.idea}`);
  }

  /**
   * Plays the dead end that follows the losing move.
   * @param {Timeline} timeline
   * @param {NonNullable<Debrief["why_lost"]>} why
   */
  #showDeadEnd({ earlier, line: turns }, { explanation, line, stuck }) {
    setText("puzzle-text", explanation);
    const before = earlier.at(-1);
    const mistake = turns.at(-1)?.[0];
    if (!before || !mistake) return;
    this.#walkthrough.open(before, [mistake, ...line], {
      from: 1,
      until: Infinity,
      stuck,
      onStep: (at, move, isBlocked) => {
        const caption = ["Before your move.", `Your move: ${move}.`][at] ?? `Then, ${at - 1} of ${line.length}: ${move}.`;
        const isEnd = at > line.length && stuck.length > 0;
        setText("puzzle-move", isEnd ? `${caption} ${isBlocked ? "No move is left." : "The moves left do not help."}` : caption);
      },
    });
  }

  async #showAnswer() {
    const game = this.#game;
    if (!game) return;
    /** @type {Debrief} */
    const debrief = await get(`games/${game.id}/debrief?answer=true`);
    if (game !== this.#game) return;
    const answer = debrief.answer ?? [];
    this.#showsAnswer = true;
    showFacts(game, debrief);
    setText("puzzle-move", "");
    lead("next-puzzle");
    this.#walkthrough.open(game.layout, answer.map(({ move }) => move), {
      from: 0,
      until: 1,
      onStep: (at) => {
        const text = (answer[at - 1]?.explanation ?? debrief.idea) + (at === answer.length ? " The danger is past." : "");
        showPanel({ mood: "suggestion", title: at ? `Answer, ${at} of ${answer.length}` : "The answer", text });
      },
    });
  }
}

/**
 * Shows these buttons of the ending and hides its others.
 * @param {string[]} ids
 * @param {string} likeliest
 */
function offer(ids, likeliest) {
  for (const id of ["retry", "answer", "next-puzzle"]) byId(id).hidden = !ids.includes(id);
  if (likeliest) lead(likeliest);
}

/**
 * Marks the button that the player most likely wants, and gives it the focus.
 * @param {string} likeliest
 */
function lead(likeliest) {
  for (const id of ["retry", "next-puzzle"]) byId(id).classList.toggle("leading", id === likeliest);
  byId(likeliest).focus({ preventScroll: true });
}

/**
 * @param {SyncedGame} game
 * @param {Debrief} debrief
 */
function showFacts({ state }, { title, change, source_game }) {
  const chip = byId("puzzle-change");
  chip.replaceChildren(...(change === null ? [] : [element("span", { className: "unseen" }, "Skill "), signed(change)]));
  chip.classList.toggle("is-loss", (change ?? 0) < 0);
  const source = source_game ? element("a", { href: `/games/${source_game}/replay` }, "From your game") : `Rated ${state.puzzle?.rating}`;
  byId("puzzle-facts").replaceChildren(title && `${title} · `, source);
  document.getElementById("puzzle-guest")?.toggleAttribute("hidden", change === null);
}
