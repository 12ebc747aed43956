// This script reads tasks from standard input, and prints what the browser's solver and Curio make of each.

import { readFileSync } from "node:fs";
import { Rules } from "../../frontend/static/frontend/board/rules/rules.js";
import { advance, timelineAt, timelineOf } from "../../frontend/static/frontend/board/rules/timeline.js";
import { Engine } from "../../frontend/static/frontend/solver/engine.js";
import { LocalCurio } from "../../frontend/static/frontend/solver/local-curio.js";

const engine = await Engine.load(readFileSync(new URL("../../frontend/static/frontend/solver/solver.wasm", import.meta.url)));
const rules = new Rules(engine.tables.rulebook);
let searches = 0;

function solve(board, budget) {
  searches += 1;
  const search = engine.solve(board, budget);
  while (true) {
    const { done, value } = search.next();
    if (done) return value;
  }
}

/** Makes a Curio that calls the engine directly, as Node has no Web Workers. */
function newCurio(ordinary = engine.tables.budgets.ordinary) {
  const tables = { ...engine.tables, budgets: { ...engine.tables.budgets, ordinary } };
  return new LocalCurio(rules, { solve, mostPromising: (board) => engine.mostPromising(board), tables: () => tables });
}

/** Sends a move that goes to a cell or an empty column to the last such place instead. */
function toLastPlace(board, move) {
  const cell = "abcd"[board.cells.lastIndexOf(null)];
  const column = String(board.columns.findLastIndex((cards) => !cards.length) + 1);
  const target = "abcd".includes(move[1]) ? cell : board.columns[move[1] - 1]?.length === 0 ? column : move[1];
  return move[0] + target + move.slice(2);
}

const TASKS = {
  deal: ({ number, cells }) => engine.deal(number, cells),
  solve: ({ board, budget }) => solve(board, budget),
  wins: ({ board, moves }) => engine.wins(board, moves),

  advise({ layout, line, deeper, ordinary }) {
    const board = line.flat().reduce((at, move) => advance(rules, at, { type: "move", move }), timelineAt({ board: layout })).board;
    return newCurio(ordinary).advise(timelineOf(rules, { layout, line, board }), { deeper });
  },

  async follow({ layout, auto, contrary }) {
    const curio = newCurio();
    let timeline = timelineAt({ board: layout, moves: 0, undos: 0 });
    searches = 0;
    while (timeline.moves < 1000) {
      const { move } = await curio.advise(timeline);
      if (!move) break;
      timeline = advance(rules, timeline, { type: "move", move: contrary ? toLastPlace(timeline.board, move) : move, auto });
      if (Object.values(timeline.board.foundations).every((height) => height === 13)) break;
    }
    return { line: timeline.line, searches };
  },
};

const results = [];
for (const task of JSON.parse(readFileSync(0, "utf8"))) results.push(await TASKS[task.type](task));
process.stdout.write(JSON.stringify(results));
