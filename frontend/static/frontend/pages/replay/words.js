import { capitalised, counted, pileName, runName } from "../../board/names.js";
import { HOME } from "../../board/rules/piles.js";
import { clockTime, grouped } from "../../lib/format.js";
import { startOfTurn } from "./recording.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/** @param {number} count */
export const movesCounted = (count) => counted(count, "move");

/**
 * @param {Rules} rules
 * @param {Ply} ply
 */
export function moveWords(rules, { step, cards }) {
  if (!step) return "the deal";
  return `${runName(rules, cards)} ${step.target === HOME ? "" : "to "}${pileName(rules, step.target)}`;
}

/**
 * @param {Rules} rules
 * @param {Moment} moment
 */
export function momentWords(rules, { type, turn }) {
  const words = moveWords(rules, turn);
  if (type === "undone") return `Undo: ${words}`;
  if (type === "redone") return `Redo: ${words}`;
  return capitalised(words) + (turn.isAuto ? " (automatic)" : "");
}

/** @param {Replay} replay */
export function outcomeWords({ state: { status, forced, moves, elapsed_ms, yours, origin }, player, events }) {
  if (origin === "import" && status === "won") return `Won in ${movesCounted(moves)}`;
  const who = yours ? "You" : (player ?? "A guest");
  if (forced === "blocked") return `${who} had no move left after ${movesCounted(moves)}`;
  if (forced === "merged") return `Closed on signing in, after ${movesCounted(moves)}`;
  if (status === "abandoned") return `${who} ${origin === "ladder" ? "gave up" : "left it"} after ${movesCounted(moves)}`;
  if (status !== "won") return `${who}, ${movesCounted(moves)} so far`;
  return `${who} won in ${movesCounted(moves)}${events.at(-1)?.ms ? `, ${clockTime(elapsed_ms)}` : ""}`;
}

/**
 * Names a position on the analysis board by the move that reached it.
 * @param {Rules} rules
 * @param {Ply} ply
 */
export function positionWords(rules, ply) {
  if (!ply.parent) return "The deal";
  const turn = startOfTurn(ply);
  const followers = ply.depth - turn.depth;
  const move = `Move ${grouped(turn.depth)}${ply.isOnLine ? ", as played" : ""}: ${moveWords(rules, turn)}`;
  return move + (followers ? `, then ${followers} home` : "");
}

/** @param {AnalysisVerdict} verdict */
export function verdictWords(verdict) {
  if (verdict.kind === "winnable") return `Winnable in ${movesCounted(verdict.distance)}.`;
  if (verdict.kind === "unknown") return `Undecided: ${verdict.canDeepen ? "the search" : "both searches"} ran out.`;
  return { won: "Won.", lost: "No win is possible.", searching: "Searching…", failed: "The solver could not be started." }[verdict.kind];
}

/** @param {MoveVerdict} lost */
export const whyItLoses = ({ reason }) => reason ?? "The search tried every way of playing on, and none wins.";
