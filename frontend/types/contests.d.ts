// These types belong to the contest pages. Only `tsc` reads this file.

type EntrantStatus = "waiting" | "ready" | "playing" | "won" | "gave_up" | "blocked" | "out_of_time";

interface ContestPageData {
  rulebook: Rulebook;
  id: string;
  url: string;
  name: string;
  label: string;
  /** The attempt to open, on a game's own page. */
  game: string | null;
  /** Whether someone chose the deal, which may then have no win. */
  is_chosen: boolean;
  /** The reference comes from a portal's link, or is empty. */
  reference: string;
  has_entered: boolean;
  ranks_accounts_only: boolean;
  first_to_finish_wins: boolean;
  ended_by_host: string;
  statuses: Record<EntrantStatus, string>;
  marks: Record<string, string>;
  fewest_racers: number;
  most_racers: number;
}

interface Entrant {
  rank: number | null;
  player: string;
  guest: boolean;
  profile: boolean;
  you: boolean;
  status: EntrantStatus;
  game: string | null;
  moves: number | null;
  seconds: number | null;
  cards_home: number | null;
  marked: "chose" | "played" | null;
}

interface Contest {
  status: "lobby" | "countdown" | "open" | "closed";
  kind: "daily" | "friend" | "portal" | "race";
  deal: number | null;
  entrants: number;
  you: Entrant | null;
  sealed: boolean;
  closed_early: boolean;
  why_unranked: string | null;
  over: boolean;
  now: string;
  closes_at: string;
  results: Entrant[];
  others: Entrant[];
  next: string | null;
}

type StandingsFrame = (Contest & { type: "standings" }) | { type: "pong" } | (Refusal & { type: "refused" });

interface Racer extends Entrant {
  cards_home: number;
  board: Board | null;
}

interface Race {
  type: "race";
  status: "lobby" | "countdown" | "open" | "closed";
  difficulty: string;
  starts_ms: number | null;
  delay_ms: number;
  rematch: string | null;
  rematch_status: "lobby" | "started" | "lapsed" | null;
  racers: Racer[];
  closed_early: boolean;
  now_ms: number;
}

type RaceFrame = Race | { type: "pong"; now_ms: number } | (Refusal & { type: "refused" });

interface PlayingNow {
  games: { id: string; player: string | null; deal: number; difficulty: string; moves: number; cards_home: number; elapsed_ms: number }[];
  races: { id: string; difficulty: string; racers: number }[];
}

/** A ladder standing is the player's own place on the ladder at one number of cells. */
interface LadderStanding {
  cells: number;
  rank: number | null;
  streak: number;
  best: number;
  held: number;
  /** The id of the open game. */
  game: string | null;
  /** The id of the streak that is running. */
  climb: string | null;
  why_unlisted: string | null;
}

/** This is the data that the server embeds in a ladder game's page. */
interface LadderPageData {
  rulebook: Rulebook;
  game: string;
  /** The player's streak before this game, and that streak's id. */
  streak: number;
  climb: string;
  /** How many more of that streak's wins wait for a moderator. */
  held: number;
  /** Whether this game is already won, and the win is held or struck. */
  is_withheld: boolean;
  /** The address of the ladder at this game's number of cells. */
  ladder: string;
}
