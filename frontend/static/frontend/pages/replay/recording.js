// This module turns a game's events into positions. It never checks legality, so old games survive a change of rules.

import { parseMove } from "../../board/rules/notation.js";
import { apply, cardsIn } from "../../board/rules/piles.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/**
 * @param {Board} board
 * @returns {Ply}
 */
const opening = (board) => ({ board, depth: 0, parent: null, step: null, cards: [], isAuto: false, isOnLine: false });

/**
 * Returns the position after a move.
 * @param {Ply} parent
 * @param {Step} step
 * @returns {Ply}
 */
export function after(parent, step, isAuto = false) {
  const cards = cardsIn(parent.board, step.source).slice(-step.count);
  return { board: apply(parent.board, step), depth: parent.depth + 1, parent, step, cards, isAuto, isOnLine: false };
}

/**
 * @param {Ply} ply
 * @param {number} ms
 * @returns {Moment}
 */
const arrivalAt = (ply, ms) => ({ type: ply.parent ? "moved" : "dealt", ply, turn: ply, ms });

/**
 * Returns the position after one of the solver's moves, which is legal under today's rules.
 * @param {Rules} rules
 * @param {Ply} ply
 * @param {string} text
 */
export const afterAdvice = (rules, ply, text) => after(ply, /** @type {Step} */ (rules.read(ply.board, text)));

/**
 * @param {Rules} rules
 * @param {Board} layout
 * @param {string[]} moves
 */
export function trackOfAdvice(rules, layout, moves) {
  let ply = opening(layout);
  return [arrivalAt(ply, 0), ...moves.map((text) => arrivalAt((ply = afterAdvice(rules, ply, text)), 0))];
}

/**
 * @param {Board} layout
 * @param {Happening[]} events
 * @returns {{ move: Moment[], step: Moment[] }} the line alone, and everything in the order it happened
 */
export function tracksOf(layout, events) {
  let ply = opening(layout);
  const everything = [arrivalAt(ply, 0)];
  /** @type {{ first: Ply, last: Ply }[]} */
  const undone = [];

  for (const { type, ms, move = "", cards = 1, auto } of events) {
    let turn;
    if (type === "moved") {
      const { source, target } = /** @type {Move} */ (parseMove(move));
      turn = ply = after(ply, { source, target, count: cards, text: move }, auto);
      undone.length = 0;
    } else if (type === "undone") {
      turn = startOfTurn(ply);
      undone.push({ first: turn, last: ply });
      ply = /** @type {Ply} */ (turn.parent);
    } else {
      ({ first: turn, last: ply } = /** @type {(typeof undone)[0]} */ (undone.pop()));
    }
    everything.push({ type, ply, turn, ms });
  }

  for (const each of pathTo(ply)) each.isOnLine = true;
  const line = everything.filter(({ type, ply }) => ply.isOnLine && (type === "moved" || type === "dealt"));
  return { move: line, step: everything };
}

/**
 * Returns the move by hand that an automatic move follows.
 * @param {Ply} ply
 */
export function startOfTurn(ply) {
  while (ply.isAuto && ply.parent) ply = ply.parent;
  return ply;
}

/**
 * Returns the path from the starting layout to this position.
 * @param {Ply} ply
 */
export function pathTo(ply) {
  const path = [ply];
  while (ply.parent) path.push((ply = ply.parent));
  return path.reverse();
}
