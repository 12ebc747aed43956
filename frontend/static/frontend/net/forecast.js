import { isWon, sameCardsKey } from "../board/rules/piles.js";
import { advance } from "../board/rules/timeline.js";

/** @import { Rules } from "../board/rules/rules.js" */

/** A forecast is what a game will be once the server has played the unanswered commands. */
export class Forecast {
  /** @type {Timeline | null} null if a command's result is not known, such as an undo of unknown moves */
  timeline;
  /** @type {{ status: "won" | "abandoned", at: number } | null} how and when, by the device's clock, the commands end the game */
  ending = null;
  /** @type {Set<string>} the positions in which the device gave a hint */
  hinted = new Set();
  /** @type {Command[]} */
  #played = [];
  #rules;
  #start;

  /**
   * @param {Rules} rules
   * @param {Timeline | null} start
   */
  constructor(rules, start) {
    this.#rules = rules;
    this.timeline = this.#start = start;
  }

  /**
   * Returns the forecast for these commands. It builds on this one if it can, because a whole game may be waiting.
   * @param {Timeline | null} start
   * @param {Command[]} commands
   */
  of(start, commands) {
    const known = this.#played.length;
    const canBuildOn = start === this.#start && commands[known - 1] === this.#played[known - 1];
    const forecast = canBuildOn ? this : new Forecast(this.#rules, start);
    for (const command of commands.slice(forecast.#played.length)) forecast.#play(command);
    return forecast;
  }

  /** @param {Command} command */
  #play(command) {
    this.#played.push(command);
    if (this.ending || command.type === "pause" || command.type === "resume") return;
    const { at = Date.now() } = command;
    if (command.type === "abandon") this.ending = { status: "abandoned", at };
    else if (!this.timeline) return;
    else if (command.type === "hint") this.hinted.add(sameCardsKey(this.timeline.board));
    else {
      this.timeline = advance(this.#rules, this.timeline, command, { autoFinish: true });
      if (this.timeline && isWon(this.timeline.board)) this.ending = { status: "won", at };
    }
  }
}
