// A timeline is a position with the history that undo and redo need. This module predicts how actions change one.

import { apply } from "./piles.js";

/** @import { Rules } from "./rules.js" */

/**
 * Makes a timeline from a position whose past is not known, so that only new moves can be predicted from it.
 * @param {Pick<State, "board" | "moves" | "undos">} state
 * @returns {Timeline}
 */
export function timelineAt({ board, moves, undos }) {
  return { board, moves, undos, earlier: [], line: [], redo: [] };
}

/**
 * @param {Rules} rules
 * @param {FullState} state
 * @returns {Timeline}
 */
export function timelineOf(rules, state) {
  const earlier = [];
  let board = state.layout;
  for (const turn of state.line) {
    const next = afterTurn(rules, board, turn);
    if (!next) return timelineAt(state);
    earlier.push(board);
    board = next;
  }
  return { ...timelineAt(state), earlier, line: state.line, redo: state.redo };
}

/**
 * @param {Rules} rules
 * @param {Timeline} timeline
 * @param {Action} action
 * @param {{ autoFinish?: boolean }} options a game finishes itself, but a lesson does not
 * @returns {Timeline | null} null if the action does not apply, or gives the game up
 */
export function advance(rules, timeline, action, { autoFinish = false } = {}) {
  const { board, earlier, line, redo, moves, undos } = timeline;
  if (action.type === "abandon") return null;
  if (action.type === "move" && action.instead) {
    const before = advance(rules, timeline, { type: "undo" });
    return before && advance(rules, { ...before, undos }, { ...action, instead: false }, { autoFinish });
  }
  if (action.type === "undo") {
    const { turns = 1 } = action;
    const kept = line.length - turns;
    if (kept < 0) return null;
    const undone = line.slice(kept);
    return {
      board: earlier[kept],
      earlier: earlier.slice(0, kept),
      line: line.slice(0, kept),
      redo: [...undone, ...redo],
      moves: moves - undone.flat().length,
      undos: undos + turns,
    };
  }
  const turn = action.type === "redo" ? redo[0] : turnOf(rules, board, action, autoFinish);
  const next = turn && afterTurn(rules, board, turn);
  if (!next) return null;
  return {
    board: next,
    earlier: [...earlier, board],
    line: [...line, turn],
    redo: action.type === "redo" ? redo.slice(1) : [],
    moves: moves + turn.length,
    undos,
  };
}

/**
 * @param {Rules} rules
 * @param {Board} board
 * @param {{ move: string, auto: boolean }} action
 * @param {boolean} autoFinish
 * @returns {Turn | null}
 */
function turnOf(rules, board, { move, auto }, autoFinish) {
  const step = rules.read(board, move);
  if ("reason" in step) return null;
  const next = apply(board, step);
  const finish = autoFinish ? rules.autoFinish(next) : [];
  const followers = auto && !finish.length ? rules.autoPlay(next) : finish;
  return [step, ...followers].map(({ text }) => text);
}

/**
 * @param {Rules} rules
 * @param {Board} board
 * @param {Turn} turn
 * @returns {Board | null}
 */
function afterTurn(rules, board, turn) {
  for (const text of turn) {
    const step = rules.read(board, text);
    if ("reason" in step) return null;
    board = apply(board, step);
  }
  return board;
}
