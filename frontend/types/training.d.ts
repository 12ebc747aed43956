// A lesson as `lesson.py` sends it. Only `tsc` reads this file.

interface Goal {
  home: Card[];
  stacked: [Card, Card][];
  empty_cells: number;
}

interface Lesson {
  slug: string;
  task: string;
  position: Board;
  opening: string[];
  goal: Goal;
  solution: [string, string][];
  reminder: string;
  detours: Record<string, string>;
  praise: string;
}

/** What to do next, and why. Without a step, it is to undo. */
interface Advice {
  why: string;
  step?: Step;
}
