// Reads a lesson and lines of play from standard input, and prints what the browser's tutor says after each.

import { readFileSync } from "node:fs";
import { Rules } from "../../frontend/static/frontend/board/rules/rules.js";
import { advance, timelineAt } from "../../frontend/static/frontend/board/rules/timeline.js";
import { isReached } from "../../frontend/static/frontend/pages/training/goal.js";
import { Tutor } from "../../frontend/static/frontend/pages/training/tutor.js";

const MOST_HINTS = 80;
const { rulebook, lesson, lines } = JSON.parse(readFileSync(0, "utf8"));
const rules = new Rules(rulebook);
const tutor = new Tutor(rules, lesson);
const layout = timelineAt({ board: lesson.position, moves: 0, undos: 0 });

const after = (timeline, move) => advance(rules, timeline, move === "undo" ? { type: "undo" } : { type: "move", move, auto: false });

function hintsFrom(timeline) {
  const moves = [];
  while (timeline && moves.length < MOST_HINTS && !isReached(lesson.goal, timeline.board)) {
    moves.push(tutor.advise(timeline.board).step?.text ?? "undo");
    timeline = after(timeline, moves.at(-1));
  }
  return moves;
}

function said(line) {
  const timeline = line.reduce(after, layout);
  const { board } = timeline;
  const done = isReached(lesson.goal, board);
  return { done, at_start: tutor.isStart(board), remark: tutor.remark(board), why: done ? "" : tutor.advise(board).why, hints: hintsFrom(timeline) };
}

process.stdout.write(JSON.stringify(lines.map(said)));
