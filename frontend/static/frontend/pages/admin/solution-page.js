// This script shows a deal or a puzzle on the board widget, and steps through its winning line.

import { HOME, apply, cardsIn, isCell } from "../../board/rules/piles.js";
import { Rules } from "../../board/rules/rules.js";
import { BoardView } from "../../board/view.js";
import { byId, embedded } from "../../lib/dom.js";

const PLAYING_STEP_MS = 700;

/** @type {{ rulebook: Rulebook, layout: Board, line: string[], start?: string }} */
const { rulebook, layout, line, start = "The deal" } = embedded("solution-data");
const rules = new Rules(rulebook);
const view = new BoardView(byId("board"), rules);

/** @param {string} pile */
const destination = (pile) => (pile === HOME ? "home" : `to ${isCell(pile) ? "cell" : "column"} ${pile}`);

/** Returns the starting position, then the position after each move. */
function positionsAlongLine() {
  const positions = [{ board: layout, cards: /** @type {Card[]} */ ([]), caption: `${start}. ${line.length} moves to win.` }];
  for (const text of line) {
    const { board } = positions[positions.length - 1];
    const step = /** @type {Step} */ (rules.read(board, text));
    const cards = cardsIn(board, step.source).slice(-step.count);
    const moved = rules.name(cards[0]) + (cards.length > 1 ? ` and ${cards.length - 1} more` : "");
    const caption = `Move ${positions.length} of ${line.length}: ${moved} ${destination(step.target)} (${text}).`;
    positions.push({ board: apply(board, step), cards, caption });
  }
  return positions;
}

function offerSteps() {
  const positions = positionsAlongLine();
  const slider = /** @type {HTMLInputElement} */ (byId("move"));
  let timer = 0;

  /** @param {number} move */
  function goTo(move) {
    slider.valueAsNumber = move;
    const { board, cards, caption } = positions[slider.valueAsNumber];
    view.show(board);
    view.mark("found", { cards });
    byId("caption").textContent = caption;
    if (move >= line.length) setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  function setPlaying(isPlaying) {
    clearInterval(timer);
    timer = isPlaying ? setInterval(() => goTo(slider.valueAsNumber + 1), PLAYING_STEP_MS) : 0;
    byId("play").textContent = isPlaying ? "Pause" : "Play";
  }

  /** @param {number} moves */
  function stepBy(moves) {
    setPlaying(false);
    goTo(slider.valueAsNumber + moves);
  }

  const buttons = { first: -line.length, back: -1, next: 1, last: line.length };
  for (const [name, moves] of Object.entries(buttons)) {
    document.querySelector(`[data-step="${name}"]`)?.addEventListener("click", () => stepBy(moves));
  }
  slider.addEventListener("input", () => stepBy(0));
  byId("play").addEventListener("click", () => {
    if (slider.valueAsNumber === line.length) goTo(0);
    setPlaying(!timer);
  });
  byId("solution").addEventListener("keydown", ({ key, target }) => {
    if (target !== slider && (key === "ArrowLeft" || key === "ArrowRight")) stepBy(key === "ArrowLeft" ? -1 : 1);
  });
  goTo(0);
}

if (line.length) offerSteps();
else view.show(layout);
