import { counted } from "../../board/names.js";
import { advance } from "../../board/rules/timeline.js";
import { bindActions } from "../../lib/dom.js";
import { announce, prompt } from "../../lib/messages.js";
import { startAfresh } from "../game/access-lost.js";
import { askFirst, withdrawQuestion } from "../game/ask-first.js";
import { UnassistedScreen } from "../game/unassisted-screen.js";
import { leaveForReview, showWin } from "./ending.js";

/** This is the game screen for a ladder game. It shows the streak, and asks before anything that would end it. */
export class LadderScreen extends UnassistedScreen {
  /** This is the player's streak before this game. */
  #streak;
  #held;
  #climb;
  #isWithheld;

  /** @param {LadderPageData} page */
  constructor({ rulebook, streak, held, climb, is_withheld }) {
    super(rulebook, startAfresh, "The ladder has no hints, and no clock to pause.");
    this.#streak = streak;
    this.#held = held;
    this.#climb = climb;
    this.#isWithheld = is_withheld;
    bindActions({ "ask-give-up": () => this.#askToGiveUp() });
    // A question is about one position, which another tab may change.
    this.view.root.addEventListener("position", withdrawQuestion);
  }

  /** @param {FullState} state */
  open(state) {
    this.lay(state);
    announce(this.wasOpen ? `The ladder. Your streak is ${this.#streak}.` : "");
    this.render();
  }

  /**
   * Makes a move, but asks first if it would leave no legal move. That ends the game before it could be taken back.
   * @param {MoveAction} action
   * @param {() => void} make
   */
  async confirmMove(action, make) {
    const next = this.game && advance(this.rules, this.game.shown, action, { autoFinish: true });
    if (!next || !this.rules.isBlocked(next.board)) return make();
    const text = `No card could move after it, and it cannot be taken back. ${this.#stake}`;
    if (await askFirst({ title: "This move loses the game", text, yes: "Move anyway" })) make();
  }

  showEnding() {
    const { game, view } = this;
    withdrawQuestion();
    const streak = this.#streak + (this.#isWithheld ? 0 : 1);
    if (game?.status === "won") showWin(view, game, { streak, climb: this.#climb, isJustOver: this.wasOpen });
    else if (game) leaveForReview(view, game, this.#streak);
  }

  async #askToGiveUp() {
    if (!this.game?.canPlay) return;
    const text = `${this.#stake} If you leave instead, the game waits for you.`;
    if (!(await askFirst({ title: "Give up this game?", text, yes: "Give up" }))) return;
    this.play({ type: "abandon" }, "");
    if (this.game.connection === "down") prompt("You gave up. The review opens when the server is back.");
  }

  get #stake() {
    if (this.#held) return `Your streak would end, at ${counted(this.#streak, "win")} and ${this.#held} held for a moderator.`;
    return this.#streak ? `Your streak of ${counted(this.#streak, "win")} would end.` : "You have no streak to lose yet.";
  }

  readCounters() {
    return `${counted(this.game?.shown.moves ?? 0, "move")}, streak ${this.#streak}. ${super.readCounters()}`;
  }
}
