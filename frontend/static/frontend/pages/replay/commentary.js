import { capitalised } from "../../board/names.js";
import { grouped } from "../../lib/format.js";
import { afterAdvice } from "./recording.js";
import { moveWords, movesCounted } from "./words.js";

/** @import { Rules } from "../../board/rules/rules.js" */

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
    /** Each of these indexes is -1 if there is no such position. */
    this.lastWinnable = findings.positions.findLastIndex(({ verdict }) => verdict === "winnable");
    this.firstLost = findings.positions.findIndex(({ verdict }) => verdict === "lost");
  }

  /** @returns {{ title: string, words: string, retry?: string }} `retry` offers the last winnable position */
  get verdict() {
    const { lastWinnable, firstLost, status } = this;
    const { fatal_move, saving_move, positions, moves } = this.findings;
    if (status === "won") return { title: "No losing move", words: "The game was winnable all the way, and was won." };
    if (fatal_move && saving_move) {
      return {
        title: `Move ${grouped(fatal_move)} lost the game`,
        words: `${this.played(fatal_move)} left no way to win. ${this.advised(fatal_move - 1, saving_move)} would have kept it.`,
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
   * @param {Moment} moment
   * @returns {Remark | null}
   */
  remarkOn({ ply, type }) {
    if (!ply.isOnLine) return null;
    const { fatal_move, saving_move, detours, positions } = this.findings;
    const { verdict, distance } = positions[ply.depth];
    const detour = detours.find(({ at }) => at === ply.depth + 1);
    const advice = ply.depth + 1 === fatal_move ? saving_move : detour?.better;
    if (advice) {
      const better = afterAdvice(this.rules, ply, advice);
      return { words: `${detour ? "Shorter" : "Still wins"}: ${moveWords(this.rules, better)}.`, better };
    }
    if (ply.depth === fatal_move && type === "moved") return { words: "This move lost the game.", isMistake: true };
    if (verdict !== "winnable") return { words: verdict === "lost" ? "No win is possible." : "Not proved either way." };
    return { words: distance ? `Winnable in ${movesCounted(distance)}.` : "Won." };
  }
}
