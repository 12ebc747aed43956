import { Cursor } from "../../board/cursor.js";
import { Hand } from "../../board/hand.js";
import { OneTap } from "../../board/one-tap.js";
import { PointerInput } from "../../board/pointer.js";
import { whatMoved } from "../../board/queries.js";
import { BoardView } from "../../board/view.js";
import { byId } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { announce, notify, prompt } from "../../lib/messages.js";
import { preferences } from "../../net/preferences.js";
import { Keys } from "../game/keys.js";
import { playSound, soundMove } from "../game/sound.js";

/** @import { Rules } from "../../board/rules/rules.js" */
/** @import { AnalysisLine } from "./analysis-line.js" */

const replayBoard = byId("board");
/** @type {FreeBoard | null} the one board that is open */
let openBoard = null;

/**
 * A free board takes the replay's place, and lets the viewer move the cards by tap, drag or keys. The analysis board and
 * the second try extend it, and say what a move does and what is shown of a position.
 */
export class FreeBoard {
  /**
   * `Keys` reads this stand-in for a game, and does nothing while it is null.
   * @type {{ status: string, hints: { answer: null } } | null}
   */
  game = null;

  /**
   * @param {Rules} rules
   * @param {AnalysisLine} line
   * @param {{ changed(): void, leave(): void }} owner
   * @param {{ label: string, describedBy: string, controls: string }} names `controls` is the id of its panel
   */
  constructor(rules, line, owner, { label, describedBy, controls }) {
    this.rules = rules;
    this.line = line;
    this.owner = owner;
    this.controls = byId(controls);
    // The board has its own element, so that none of its input reaches the replay's.
    const root = element("div", { id: "board", className: "board", role: "application", ariaLabel: label });
    root.setAttribute("aria-describedby", describedBy);
    this.view = new BoardView(root, rules);
    this.hand = new Hand(this.view, {
      canPlay: () => !!this.game,
      move: (step) => this.move(step),
      refuse: (message) => {
        notify(message);
        playSound("refusal");
      },
      announce,
    });
    this.cursor = new Cursor(this.hand);
    this.#followPreferences(new PointerInput(this.hand));
    new Keys(this);
  }

  /** @param {AnalysisLine} line */
  open(line) {
    if (openBoard !== this) openBoard?.owner.leave();
    this.line = line;
    this.setOpen(true);
    this.show({ isJump: true });
  }

  close() {
    this.hand.putDown();
    prompt("");
    this.setOpen(false);
  }

  /** @param {boolean} isOpen */
  setOpen(isOpen) {
    openBoard = isOpen ? this : null;
    this.game = isOpen ? { status: "playing", hints: { answer: null } } : null;
    byId("transport").hidden = isOpen;
    this.controls.hidden = !isOpen;
    const board = isOpen ? this.view.root : replayBoard;
    if (!board.isConnected) byId("board").replaceWith(board);
  }

  /** @param {Step} step */
  move(step) {
    this.line.play(step, []);
    this.showMove("");
  }

  undo() {
    this.retrace(this.line.previous, "back");
  }

  redo() {
    this.retrace(this.line.next, "forward");
  }

  /**
   * @param {Ply | null} ply
   * @param {"back" | "forward"} direction
   */
  retrace(ply, direction) {
    if (!ply) return announce(`There is no move ${direction}.`);
    this.line.ply = ply;
    this.showMove(`Moved ${direction}. `);
  }

  /** @param {string} opening is spoken before the cards that moved */
  showMove(opening) {
    const before = this.view.spots;
    soundMove(this.view.board, this.line.ply.board);
    this.show({ isJump: false });
    announce(opening + whatMoved(this.view, before));
  }

  /** @param {{ isJump: boolean }} options */
  show(options) {
    prompt("");
    this.view.show(this.line.ply.board, options);
    this.owner.changed();
  }

  // `Keys` calls the rest for I, Shift+I, Escape, P and S.
  hint() {}

  searchDeeper() {
    this.hint();
  }

  rewind() {
    this.hint();
  }

  closeHint() {
    this.owner.leave();
  }

  togglePause() {
    notify("This board has no clock.");
  }

  readCounters() {
    return "";
  }

  /** @param {PointerInput} pointer */
  #followPreferences(pointer) {
    const oneTap = new OneTap(this.hand, {
      canUndo: () => true,
      moveInstead: (step) => {
        this.line.ply = this.line.previous ?? this.line.ply;
        this.move(step);
      },
    });
    const follow = () => {
      pointer.oneTap = preferences.one_tap ? oneTap : null;
      // The cells stay above the columns, as in the replay, so that no card jumps when the board opens.
      this.view.setOptions({ isLeftHanded: preferences.left_handed, marksNext: preferences.mark_next, prefersFoot: false, prefersSides: false });
    };
    follow();
    addEventListener("preferences", follow);
  }
}
