// These types are shared by the browser's modules. Only `tsc` reads this file.

/** A card is its rank, then its suit: `JD`. */
type Card = string;
/** A pile is a column `1`-`8`, a cell `a`-`d`, or a foundation `C`, `D`, `H`, `S`. */
type Pile = string;

interface Board {
  columns: Card[][];
  cells: (Card | null)[];
  foundations: Record<string, number>;
}

/** A spot is a card's place in a pile, counted from the bottom. Index -1 is the pile's own place. */
interface Spot {
  pile: Pile;
  index: number;
}

interface Point {
  x: number;
  y: number;
}

/** A move is what a player asks for. `h` is home. Without a count, the destination implies it. */
interface Move {
  source: string;
  target: string;
  count?: number;
}

/** A step is a move that was found legal, with its standard spelling. */
interface Step extends Required<Move> {
  text: string;
}

interface Refusal {
  reason: string;
  message: string;
}

interface Rulebook {
  cards: Record<
    Card,
    {
      name: string;
      rank: number;
      suit: string;
      colour: string;
      stacks_on: Card[];
      home_after: number;
      safe_when: Record<string, number>;
    }
  >;
  suits: Record<string, string>;
  run_limit: number[][];
  refusals: Record<string, string>;
}

/** A turn is a move by hand and the automatic moves that follow it. */
type Turn = string[];

/** A timeline is a position with what undo and redo need. `earlier` holds the board before each turn of `line`. */
interface Timeline {
  board: Board;
  earlier: Board[];
  line: Turn[];
  redo: Turn[];
  moves: number;
  undos: number;
}

type MoveAction = { type: "move"; move: string; auto: boolean; instead?: boolean };
type Action =
  | MoveAction
  | { type: "undo"; turns?: number }
  | { type: "redo" }
  | { type: "abandon" };
/** A device note records what happened while the server could not be reached, in its place among the moves. */
type DeviceNote = { type: "pause"; lasting: boolean } | { type: "resume" } | { type: "hint" };
/** `at` is the device's time, and `elapsed_ms` the game's clock. Commands stored by earlier releases have neither. */
type Command = (Action | DeviceNote) & { id: string; after: string | null; at?: number; elapsed_ms?: number };
type Status = "playing" | "paused" | "blocked" | "won" | "abandoned";

interface State {
  type: "state";
  id: string;
  version: number;
  head: string | null;
  status: Status;
  /** Why an attempt at a contest, a ladder game or a puzzle was abandoned, if its player did not give up. */
  forced: "blocked" | "out_of_time" | "merged" | "mistake" | null;
  /** The deal's number is null for a pasted board, and for an unassisted game until it is over. */
  deal: number | null;
  difficulty: string;
  moves: number;
  undos: number;
  hints: number;
  elapsed_ms: number;
  score: number | null;
  can_undo: boolean;
  can_redo: boolean;
  board: Board;
  puzzle?: { id: string; rating: number; rated: boolean; result: "solved" | "failed" | null };
}

interface FullState extends State {
  layout: Board;
  line: Turn[];
  redo: Turn[];
  yours: boolean;
  lasting_pause: boolean;
  origin: "solo" | "import" | "practice" | "contest" | "ladder" | "puzzle";
  contest: string | null;
  /** Which turns can be taken back. */
  undo?: "any" | "last" | "never";
  /** A ladder game's place in its streak, counted from 1. */
  rung?: number | null;
  /** The day of a past daily that is played from the calendar, such as "2027-01-05". */
  daily?: string | null;
  /** Why a deal asked for at a rated difficulty is being played as Easy. */
  unrated: "outside" | "retired" | null;
  /** Whether the player asked for this deal by its number. */
  by_number: boolean;
  scoring: Scoring | null;
  /** Whether the game was begun offline. */
  offline: boolean;
}

interface Scoring {
  start: number;
  per_move: number;
  per_second: number;
}

/** A kept state is the device's copy of a full state, with the device's time when it arrived. */
interface KeptState extends FullState {
  keptAt: number;
  /** The page's clock, if it has counted time since this state. */
  playedMs?: number;
}

interface OfflineDeal {
  deal: number;
  difficulty: string;
  by_number: boolean;
  at: number;
}

/** An offline start is a game that the device dealt: what to tell the server, and the state before any move. */
interface OfflineStart {
  dealt: OfflineDeal;
  state: FullState;
}

/** A parcel is what one game has to upload. */
interface Parcel {
  id: string;
  dealt?: OfflineDeal;
  commands: Command[];
}

interface GameOnScreen {
  id: string;
  parcel(): Parcel;
  uploaded(commands: Command[], state: FullState | null): void;
}

/** An adviser gives a game's hints on the device. `objection` says why it may not, or is empty. */
interface Adviser {
  objection(): string;
  advise(timeline: Timeline, options: { deeper: boolean; verdictOnly: boolean; signal: AbortSignal }): Promise<CurioAdvice>;
}

/** This is the server's rule for a typed deal number. The pattern's groups are the sign and the digits. */
interface DealNumberRule {
  pattern: string;
  longest: number;
  last: number;
  others: number[];
  refusal: string;
}

interface Difficulty {
  label: string;
  rated: boolean;
  cells: number;
}

/** A collection is the published list of a difficulty's deals, here with the player's progress through it. */
interface Collection {
  version: number;
  deals: number[];
  won: number[];
  met: number[];
}

interface Result {
  new_bests: string[];
  par: number | null;
  feedback: string | null;
  listing: Listing | null;
  streak: number;
}

interface Listing {
  status: "listed" | "guest" | "held" | "struck" | "banned";
  why: string;
  ranks: Rank[];
}

interface Rank {
  by: "score" | "moves" | "time";
  wins: "clean" | "first" | "all";
  rank: number;
  this_game: boolean;
}

interface Hint {
  type: "hint";
  id: string;
  head: string | null;
  verdict: "winning" | "suggestion" | "unknown" | "lost" | "blocked";
  move: string | null;
  /** The cards that move, the head of the run first. */
  cards: Card[];
  /** The card that the explanation is about. */
  goal: Card | null;
  explanation: string;
  moves_to_win: number | null;
  /** How many undos reach the last position known to be winnable. */
  rewind: number | null;
  rewind_moves: number | null;
  can_deepen: boolean;
  trap: Trap | null;
}

/** A trap is a tempting move that is proved to lose. */
interface Trap {
  move: string;
  warning: string;
  explanation: string;
  /** The moves that follow it, and show the dead end. */
  line: string[];
  /** The card with nowhere to go, and the card buried under it. */
  stuck: Card[];
}

/** A search is a hint that is being looked for. `progress` runs from 0 to 1, once the server has reported any. */
interface Search {
  deeper: boolean;
  verdictOnly: boolean;
  stage: "starting" | "waiting" | "searching";
  progress: number | null;
}

type HintFrame =
  | Hint
  | { type: "hint_progress"; id: string; stage: Search["stage"]; progress: number }
  | { type: "hint_cancelled" }
  | (Refusal & { type: "refused"; id: `hint-${string}` });

type Frame =
  | State
  | FullState
  | HintFrame
  | (Refusal & { type: "refused"; id: string | null })
  | { type: "pong"; version: number };

/** This is the data that the server embeds in the game page. */
interface PageData {
  rulebook: Rulebook;
  difficulties: Record<string, Difficulty>;
  scoring: Scoring;
  deal_numbers: DealNumberRule;
  game: string | null;
  wanted: { deal?: number; difficulty?: string };
}

interface Preferences {
  theme: string;
  felt: string;
  four_colour: boolean;
  large_print: boolean;
  mark_next: boolean;
  hide_clock: boolean;
  auto_play: boolean;
  one_tap: boolean;
  quick_play_offered: boolean;
  animation: boolean;
  sound: boolean;
  left_handed: boolean;
  cells_at_foot: boolean;
  private_games: boolean;
  lessons_done: string[];
}

/** The viewer is whoever a page was made for. `account` is null for a guest or a stranger. */
interface Viewer {
  account: number | null;
  name?: string | null;
  is_guest?: boolean;
  /** The page came from the service worker's cache, and the rest from the device's copy of the last viewer. */
  isFromCache?: boolean;
  preferences?: Partial<Preferences>;
}

interface OpenGame {
  id: string;
  deal: number | null;
  difficulty: string;
  origin: FullState["origin"];
  started_at: string;
  daily: string | null;
  contest_kind: string | null;
}
