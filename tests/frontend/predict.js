// Reads games from standard input and prints what the browser's own modules predict for each action.
// Given typed deal numbers instead, it prints how they are read.

import { readFileSync } from "node:fs";
import { readDealNumber } from "../../frontend/static/frontend/board/rules/deal-numbers.js";
import { isWon } from "../../frontend/static/frontend/board/rules/piles.js";
import { Rules } from "../../frontend/static/frontend/board/rules/rules.js";
import { advance, timelineAt, timelineOf } from "../../frontend/static/frontend/board/rules/timeline.js";

const { rulebook, games, deal_numbers, typed } = JSON.parse(readFileSync(0, "utf8"));
const rules = new Rules(rulebook);

function predict({ layout, actions }) {
  let timeline = timelineAt({ board: layout, moves: 0, undos: 0 });
  return actions.map((action, index) => {
    // Now and then start afresh from the line, as a page does when it reconnects.
    if (index % 25 === 0) timeline = timelineOf(rules, { ...timeline, layout });
    const next = advance(rules, timeline, action, { autoFinish: true });
    if (!next) return action.type === "move" ? rules.read(timeline.board, action.move) : null;
    timeline = next;
    const { board, moves, undos, line } = timeline;
    return { board, moves, undos, turn: line.at(-1) ?? null, won: isWon(board), blocked: rules.isBlocked(board) };
  });
}

process.stdout.write(JSON.stringify(typed ? typed.map((text) => readDealNumber(deal_numbers, text)) : games.map(predict)));
