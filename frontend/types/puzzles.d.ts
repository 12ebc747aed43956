// These types describe puzzles as the server sends them. Only `tsc` reads this file.

/** A set says which puzzles the next one is drawn from. An empty one means all. */
interface PuzzleSet {
  theme?: string;
  own?: true;
}

/** This is the data that the server embeds in a puzzle's page. */
interface PuzzlePageData {
  rulebook: Rulebook;
  game: string;
  /** The name of the set in the page's address, or nothing if that is all puzzles. */
  set_title: string;
}

/** A debrief is what the server tells a player once their try has ended. Only a rated try has `skill` and `change`. */
interface Debrief {
  title: string;
  idea: string;
  skill: number | null;
  change: number | null;
  source_game: string | null;
  why_lost: { explanation: string; line: string[]; stuck: Card[] } | null;
  answer: { move: string; explanation: string }[] | null;
}

/** These are the words in the panel under the board. `mood` gives their colour and icon. */
interface PanelWords {
  mood: "suggestion" | "searching" | "winning" | "lost" | "failed";
  title: string;
  text: string;
}
