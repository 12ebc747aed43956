import { capitalised, pileName } from "../../board/names.js";
import { HOME } from "../../board/rules/piles.js";
import { grouped } from "../../lib/format.js";
import { afterAdvice } from "./recording.js";
import { moveWords, movesCounted } from "./words.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/** @type {Record<string, string>} */
const SLIPS = {
  repeated: "This position comes back",
  parked: "The marked card is parked needlessly",
  split_run: "The marked card leaves its run and rejoins it",
  moved_twice: "The marked card moves twice",
};

/** The commentary puts a review's findings into words, and claims no more than the solver proved. */
export class Commentary {
  /**
   * @param {Rules} rules
   * @param {Findings} findings
   * @param {Moment[]} line
   * @param {Status} status
   */
  constructor(rules, findings, line, status) {
    this.rules = rules;
    this.findings = findings;
    this.line = line;
    this.status = status;
    /** While a lost game's question is open, nothing names a better move. */
    this.isAsking = !!findings.answer;
    const accounted = findings.over_par?.flatMap(({ kind, places }) => places.map((place) => ({ kind, ...place })));
    /** @type {(OverParPlace & { kind: Part["kind"] })[]} the places where moves were wasted */
    this.places = accounted ?? findings.detours.map((detour) => ({ kind: "detours", ...detour }));
    /** Each of these indexes is -1 if there is no such position. */
    this.lastWinnable = findings.positions.findLastIndex(({ verdict }) => verdict === "winnable");
    this.firstLost = findings.positions.findIndex(({ verdict }) => verdict === "lost");
  }

  /** @returns {{ title: string, words: string, retry?: string }} `retry` offers the last winnable position */
  get verdict() {
    const { lastWinnable, firstLost, status } = this;
    const { fatal_move, positions, moves } = this.findings;
    if (status === "won") return { title: "No losing move", words: "The game was winnable all the way, and was won." };
    if (fatal_move) {
      return {
        title: `Move ${grouped(fatal_move)} lost the game`,
        words: `${this.played(fatal_move)} left no way to win.${this.isAsking ? " Can you find a move that would have kept it?" : ""}`,
        retry: "Try again from before the mistake",
      };
    }
    if (firstLost === 0) return { title: "This deal was never winnable", words: "No way of playing it wins, so no move was to blame." };
    if (lastWinnable === moves) {
      return {
        title: status === "abandoned" ? "Still winnable at the end" : "Still winnable",
        words: `No move lost the game. The last position can be won in ${movesCounted(positions[moves].distance ?? 0)}.`,
        retry: status === "abandoned" ? "Play on from the end" : undefined,
      };
    }
    const when = (/** @type {number} */ index) => (index ? `after move ${grouped(index)}` : "at the deal");
    const before = lastWinnable < 0 ? "The search could not tell whether the deal can be won." : `The game could be won ${when(lastWinnable)}.`;
    const after = firstLost < 0 ? "No later position was proved either way." : `It was lost ${when(firstLost)}, and the positions before that are undecided.`;
    return {
      title: firstLost < 0 ? "The outcome is undecided" : "The turning point is uncertain",
      words: `${before} ${after} No move is blamed.`,
      retry: lastWinnable < 0 ? undefined : "Try again from the last winnable position",
    };
  }

  get againstPar() {
    const { par, moves } = this.findings;
    if (par === null) return `${movesCounted(moves)} played.`;
    if (this.status !== "won") return `${movesCounted(moves)} played. Par for the whole deal is ${par}.`;
    const margin = moves === par ? "level with it" : `${grouped(Math.abs(moves - par))} ${moves > par ? "over" : "under"}`;
    return `${movesCounted(moves)} against a par of ${par}: ${margin}.`;
  }

  /** @param {number} move counted from 1 */
  played(move) {
    return capitalised(moveWords(this.rules, this.line[move].ply));
  }

  /**
   * @param {number} index of the position
   * @param {string} text
   */
  advised(index, text) {
    return capitalised(moveWords(this.rules, afterAdvice(this.rules, this.line[index].ply, text)));
  }

  /**
   * @param {Part["kind"]} kind
   * @param {OverParPlace} place
   */
  placeWords(kind, { at, until = at, better, reason, card }) {
    if (better) return `${this.played(at)}. ${reason ? `Shorter: ${reason}` : `${this.advised(at - 1, better)} was shorter.`}`;
    if (kind === "repeated") return until === at ? `${this.played(at)} changed nothing.` : `The position after move ${grouped(until)} was the one before move ${grouped(at)}.`;
    const { step } = this.line[until].ply;
    return `${this.rules.name(card ?? "")}, to ${pileName(this.rules, this.line[at].ply.step?.target ?? "")} and then ${step?.target === HOME ? "" : "to "}${pileName(this.rules, step?.target ?? "")}.`;
  }

  /**
   * @param {Moment} moment
   * @returns {Remark | null}
   */
  remarkOn({ ply, type }) {
    if (!ply.isOnLine) return null;
    const { fatal_move, saving_move, positions } = this.findings;
    const { verdict, distance } = positions[ply.depth];
    const places = this.places.filter(({ at }) => at === ply.depth + 1);
    const detour = places.find(({ better }) => better);
    const advice = ply.depth + 1 === fatal_move ? saving_move : detour?.better;
    if (advice && !this.isAsking) {
      const better = afterAdvice(this.rules, ply, advice);
      return { words: `${detour ? "Shorter" : "Still wins"}: ${moveWords(this.rules, better)}.`, better };
    }
    const slip = places.find(({ card }) => card);
    if (slip?.card) return { words: `${SLIPS[slip.kind]}.`, wasted: [slip.card] };
    if (ply.depth === fatal_move && type === "moved") return { words: "This move lost the game.", isMistake: true };
    if (verdict !== "winnable") return { words: verdict === "lost" ? "No win is possible." : "Not proved either way." };
    return { words: distance ? `Winnable in ${movesCounted(distance)}.` : "Won." };
  }
}
