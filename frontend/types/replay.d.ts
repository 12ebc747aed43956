// These types belong to the replay page. Only `tsc` reads this file.

interface Happening {
  type: "moved" | "undone" | "redone";
  ms: number;
  move?: string;
  cards?: number;
  auto?: boolean;
}

interface Replay {
  state: FullState;
  player: string | null;
  events: Happening[];
}

/** A ply is a position in the tree of everything that was tried, with the move that first reached it. */
interface Ply {
  board: Board;
  /** How many moves lead to it. */
  depth: number;
  parent: Ply | null;
  step: Step | null;
  cards: Card[];
  isAuto: boolean;
  isOnLine: boolean;
}

/** A moment is one stop of the playhead. For an undo or redo, `turn` is the move by hand that it concerns. */
interface Moment {
  type: Happening["type"] | "dealt";
  ply: Ply;
  turn: Ply;
  ms: number;
}

/** A track is the final line (`move`), the line with its undone moves (`step`), or the solver's best line (`best`). */
type TrackName = "move" | "step" | "best";

interface ReviewedPosition {
  move: string | null;
  verdict: "winnable" | "lost" | "unknown";
  distance: number | null;
  best: string | null;
}

interface Findings {
  par: number | null;
  moves: number;
  fatal_move: number | null;
  saving_move: string | null;
  detours: { at: number; cost: number; better: string; reason: string | null }[];
  best_line: string[];
  positions: ReviewedPosition[];
  answer: Answer | null;
  over_par: Part[] | null;
}

/** A remark is what the review says of the position on the board. */
interface Remark {
  words: string;
  isMistake?: boolean;
  better?: Ply;
  /** The cards that the next move shifts for nothing. */
  wasted?: Card[];
}

/** A verdict is what the analysis board knows of one position. `lost` is a proof, and `unknown` a search that ran out. */
type AnalysisVerdict =
  | { kind: "winnable"; distance: number; best: Step }
  | { kind: "unknown"; canDeepen: boolean }
  | { kind: "won" | "lost" | "searching" | "failed" };

/** This is a line of analysis as a tab stores it: where it leaves the game, its own moves, and the place shown. */
interface StoredAnalysis {
  fork: { depth: number; board: Board };
  moves: { text: string; isAuto: boolean }[];
  depth: number;
}

/** This is the verdict on the position after a move. If it is lost, `line` shows the dead end. */
interface MoveVerdict {
  verdict: ReviewedPosition["verdict"];
  reason: string | null;
  line: string[];
  /** The card with nowhere to go, and the card buried under it. */
  stuck?: Card[];
}

/** The answer is the way past a lost game's mistake, and why the mistake loses. */
interface Answer {
  moves: { move: string; reason: string }[];
  mistake: MoveVerdict;
}

/** A place is where some moves over par went. A slip has `until` and `card`, and a detour `better` and `reason`. */
interface OverParPlace {
  at: number;
  cost: number;
  until?: number;
  card?: Card;
  better?: string;
  reason?: string | null;
}

/** A part is all the moves over par that have one cause. */
interface Part {
  kind: "repeated" | "parked" | "split_run" | "moved_twice" | "detours" | "rest";
  moves: number;
  places: OverParPlace[];
}
