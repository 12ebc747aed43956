// These types belong to the solver in the browser. Only `tsc` reads this file.

/** A budget is what a search may spend: `steps` on a verdict, then `shortening` on a shorter line. */
interface SolverBudget {
  steps: number;
  shortening: number;
  seconds: number | null;
}

/** "unsolvable" is a proof, and "unknown" means that the budget ran out. */
interface SolverOutcome {
  verdict: "solved" | "unsolvable" | "unknown";
  moves: string[];
}

interface CurioEffort {
  hint: SolverBudget;
  /** This is spent on each earlier position that a rewind considers. */
  looking_back: SolverBudget;
}

interface CurioWords {
  sentences: Record<string, string>;
  blank_forms: Record<string, string>;
  /** The ranks' names, which from two to ten are also the numbers'. */
  numbers: string[];
}

/** This is what Curio says about a position: a hint, without the fields that tie it to a request. */
type CurioAdvice = Omit<Hint, "type" | "id" | "head">;

/** `tools/make_browser_solver.py` puts these tables in the module. */
interface SolverTables {
  /** The memory's size in pages, and addresses in it. */
  memory: Record<"pages" | "stack_top" | "shuffled" | "workspace" | "text" | "text_length", number>;
  endings: Record<"won" | "lost" | "invalid" | "unfinished", number>;
  /** The number of the schedule that looks for a promising move. The others are numbered by their cells. */
  glance: number;
  deals: {
    deck: Card[];
    /** For each card of each column, where it lies in a shuffled deck. */
    places: number[][];
    fixed: Record<number, Card[][]>;
    last: number;
    last_common: number;
    most_cells: number;
  };
  budgets: { ordinary: CurioEffort; deeper: CurioEffort; drawing: SolverBudget[] };
  words: CurioWords;
  rulebook: Rulebook;
}

interface SolverExports {
  advance(workspace: number, schedule: bigint, steps: bigint, shortening: bigint, length: bigint): number;
  spell_most_promising(workspace: number): void;
  shuffle(shuffled: number, number: bigint): void;
}

type SolverJob =
  | { type: "tables" }
  | { type: "deal"; number: number; cells: number }
  | { type: "random_winnable"; cells: number }
  | { type: "solve"; board: Board; budget: Partial<SolverBudget> }
  | { type: "most_promising"; board: Board };

/** The page sends these to the worker. `load` comes first. */
type SolverRequest = { type: "load"; url: string } | { type: "cancel"; id: number } | (SolverJob & { id: number });

/** The worker answers each job once, unless it was cancelled. A failure without an id is a failure to load. */
type SolverAnswer = { id: number; result: unknown } | { id?: number; failure: string };
