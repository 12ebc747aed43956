// Reads games from standard input and prints what the browser's own modules predict for each action.

import { readFileSync } from "node:fs";
import { Rules } from "../../frontend/static/frontend/board/rules/rules.js";
import { advance, timelineAt, timelineOf } from "../../frontend/static/frontend/board/rules/timeline.js";

const { rulebook, games } = JSON.parse(readFileSync(0, "utf8"));
const rules = new Rules(rulebook);

function predict({ layout, actions }) {
  let timeline = timelineAt({ board: layout, moves: 0, undos: 0 });
  return actions.map((action, index) => {
    // Now and then start afresh from the line, as a page does when it reconnects.
    if (index % 25 === 0) timeline = timelineOf(rules, { ...timeline, layout });
    const next = advance(rules, timeline, action);
    if (!next) return action.type === "move" ? rules.read(timeline.board, action.move) : null;
    timeline = next;
    const { board, moves, undos, line } = timeline;
    return { board, moves, undos, turn: line.at(-1) ?? null };
  });
}

process.stdout.write(JSON.stringify(games.map(predict)));
