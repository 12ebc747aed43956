// These types describe a lesson as the server sends it. Only `tsc` reads this file.

interface Goal {
  home: Card[];
  stacked: [Card, Card][];
  cards_home: number;
  empty_cells: number;
  empty_columns: number;
  spare_cells: number;
}

interface Lesson {
  slug: string;
  task: string;
  position: Board;
  /** The position comes from a deal, so the goal counts only where the game can still be won. */
  is_real: boolean;
  opening: string[];
  goal: Goal;
  solution: [string, string][];
  reminder: string;
  detours: Record<string, string>;
  praise: string;
}

/** Advice says what to do next, and why. Advice without a step is to undo. */
interface Advice {
  why: string;
  step?: Step;
}
