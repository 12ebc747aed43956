// Reads a lesson and lines of play from standard input, and prints what the browser's tutor says after each.

import { readFileSync } from "node:fs";
import { Rules } from "../../frontend/static/frontend/board/rules/rules.js";
import { advance, timelineAt } from "../../frontend/static/frontend/board/rules/timeline.js";
import { Tutor } from "../../frontend/static/frontend/pages/training/tutor.js";
import { Engine } from "../../frontend/static/frontend/solver/engine.js";

const MOST_HINTS = 80;
const { rulebook, lesson, lines } = JSON.parse(readFileSync(0, "utf8"));
const rules = new Rules(rulebook);
const engine = lesson.is_real && (await Engine.load(readFileSync(new URL("../../frontend/static/frontend/solver/solver.wasm", import.meta.url))));
const tutor = new Tutor(rules, lesson, solve);
const layout = timelineAt({ board: lesson.position, moves: 0, undos: 0 });

async function solve(board, budget) {
  const search = engine.solve(board, budget);
  let progress = search.next();
  while (!progress.done) progress = search.next();
  return progress.value;
}

const after = (timeline, move) => advance(rules, timeline, move === "undo" ? { type: "undo" } : { type: "move", move, auto: false });

async function hintsFrom(timeline) {
  const moves = [];
  while (timeline && moves.length < MOST_HINTS && !tutor.isDone(timeline.board)) {
    moves.push((await tutor.advise(timeline.board)).step?.text ?? "undo");
    timeline = after(timeline, moves.at(-1));
  }
  return moves;
}

async function said(line) {
  const timeline = line.reduce(after, layout);
  const { board } = timeline;
  await tutor.judge(board);
  const done = tutor.isDone(board);
  const remark = tutor.remark(board);
  const why = done ? "" : (await tutor.advise(board)).why;
  return { done, at_start: tutor.isStart(board), allows_moves: tutor.allowsMoves(board), remark, why, hints: await hintsFrom(timeline) };
}

const answers = [];
for (const line of lines) answers.push(await said(line));
process.stdout.write(JSON.stringify(answers));
