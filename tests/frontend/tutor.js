// Reads lessons from standard input, and prints what the browser's own goal check and tutor make of them.

import { readFileSync } from "node:fs";
import { Rules } from "../../frontend/static/frontend/js/rules/rules.js";
import { advance } from "../../frontend/static/frontend/js/rules/timeline.js";
import { isReached } from "../../frontend/static/frontend/learning/goal.js";
import { Tutor } from "../../frontend/static/frontend/learning/tutor.js";

const MOST_HINTS = 30;
const { rulebook, lessons } = JSON.parse(readFileSync(0, "utf8"));
const rules = new Rules(rulebook);

const after = (timeline, move) => advance(rules, timeline, move ? { type: "move", move, auto: false } : { type: "undo" });

function hintsFinish(tutor, stray) {
  let timeline = stray.reduce(after, tutor.start);
  for (let hints = 0; timeline && hints < MOST_HINTS; hints += 1) {
    if (isReached(tutor.lesson.goal, timeline.board)) return true;
    timeline = after(timeline, tutor.advise(timeline.board).step?.text);
  }
  return false;
}

function judge({ lesson, boards, strays }) {
  const tutor = new Tutor(rules, lesson);
  return {
    reached: boards.map((board) => isReached(lesson.goal, board)),
    stranded: strays.filter((stray) => !hintsFinish(tutor, stray)),
  };
}

process.stdout.write(JSON.stringify(lessons.map(judge)));
