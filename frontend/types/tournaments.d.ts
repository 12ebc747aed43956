// These types belong to the tournament pages. Only `tsc` reads this file.

interface DealResult {
  status: "playing" | "won" | "gave_up" | "blocked" | "out_of_time" | "struck";
  game?: string;
  moves?: number;
  seconds?: number;
  cards_home?: number;
}

interface TournamentRow {
  rank: number;
  entrant: number;
  player: string;
  guest: boolean;
  profile: boolean;
  won: number;
  cards_home: number;
  moves: number;
  seconds: number;
  finished: number;
  /** The socket leaves these out of a viewer's own row, if it is below the first page. */
  deals: DealResult[] | null;
}

/** These are the parts of a tournament that its socket keeps current. */
interface TournamentNews {
  status: "scheduled" | "open" | "closed";
  title: string;
  closes_at: string;
  closed_early: boolean;
  again: string | null;
  entrants: number;
  results: TournamentRow[];
  you: TournamentRow | null;
}

interface Tournament extends TournamentNews {
  id: string;
  deals: number;
  rank_by: "moves" | "time";
  undo: boolean;
  opens_at: string;
  now: string;
  is_organiser: boolean;
  is_removed: boolean;
  removed: { entrant: number; player: string }[];
}

type TournamentFrame =
  | (TournamentNews & { type: "standings" })
  | { type: "pong"; now_ms: number }
  | (Refusal & { type: "refused"; id: string | null })
  | (FullState & { type: "state" });

interface TournamentPageData {
  tournament: Tournament;
  rows_a_page: number;
  /** Whether only those with a listed reference can enter. */
  has_list: boolean;
  /** The projector's view has none of the rest. */
  rulebook: Rulebook;
  has_session: boolean;
  /** The reference comes from a portal's link, or is empty. */
  reference: string;
  /** Why that link cannot be used here, if it cannot. */
  link_fault: string;
}
