import { sameBoard } from "../board/rules/piles.js";
import { advance, timelineAt, timelineOf } from "../board/rules/timeline.js";
import { Hints, isAboutHint } from "./hints.js";
import { newId } from "./ids.js";
import { Outbox } from "./outbox.js";
import { ReconnectingSocket } from "./reconnecting-socket.js";

/** @import { Rules } from "../board/rules/rules.js" */

const RETRY_MS = 1000;
const WORTH_RETRYING = ["rate_limited", "unavailable"];
// The server's clock counts at most this long between two events, except in a contest.
const LONGEST_GAP_MS = 5 * 60_000;

/** This class keeps one game in step with the server. It shows the last confirmed state, with the outbox played on top. */
export class SyncedGame {
  /** @type {State} */
  state;
  /** @type {Timeline} */
  shown;
  /** @type {"connecting" | "up" | "down"} */
  connection = "connecting";
  /** Whether this page, and no other, was the last to deal, move or resume. */
  playedLast = false;
  /** This says why the server is putting off the unsaved moves, if it is. */
  delay = "";
  hints = new Hints((frame) => this.#socket.send(frame));

  /** @type {Timeline} */
  #confirmed;
  #stateArrivedAt = performance.now();
  /** Whether the moves so far are known. After another tab's move they are not, until a full state arrives. */
  #knowsLine = true;
  /** Whether the outbox's result is known. It is not after giving up, or after an undo or redo of unknown moves. */
  #isPredictable = true;
  /** Whether sending is on hold, until a full state says which commands the server has. */
  #holding = true;
  #syncing = false;
  #retryTimer = 0;
  /** @type {{ type: "pause" | "resume", id: string, lasting: boolean, sent: boolean } | null} */
  #clockRequest = null;
  #goneAt = 0;
  #lastRefusal = { reason: "", message: "" };
  #rules;
  #on;
  #outbox;
  #socket;

  /**
   * @param {Rules} rules
   * @param {FullState} state
   * @param {{ change(): void, trouble(message: string): void, denied(reason: string): void }} on
   */
  constructor(rules, state, on) {
    this.#rules = rules;
    this.#on = on;
    this.id = state.id;
    this.yours = state.yours;
    this.scoring = state.scoring;
    this.unrated = state.unrated;
    this.isByNumber = state.by_number;
    this.contest = state.contest;
    this.isRanked = state.origin === "solo";
    this.state = state;
    this.shown = this.#confirmed = timelineAt(state);
    this.#outbox = new Outbox(state.id, () => this.#takeUpOtherTabsMoves());
    this.#accept(state);
    this.#predict();
    this.#socket = new ReconnectingSocket(`/ws/games/${state.id}`, {
      frame: (/** @type {Frame} */ frame) => this.#receive(frame),
      down: () => this.#connectionDown(),
      denied: () => {
        on.trouble(this.#lastRefusal.message);
        // If the very first connection is denied, a fresh page would only be denied again.
        if (this.connection !== "connecting") on.denied(this.#lastRefusal.reason);
      },
      gone: () => {
        this.yours = false;
        this.#outbox.dropFrom();
        this.#goneAt = performance.now();
        this.#update();
      },
    });
  }

  get isOver() {
    return this.state.status === "won" || this.state.status === "abandoned";
  }

  /** @returns {Status} */
  get status() {
    if (this.isOver) return this.state.status;
    if (this.#clockRequest?.type === "pause") return "paused";
    const resuming = this.#clockRequest && this.state.status === "paused";
    return resuming || !this.#outbox.isEmpty ? "playing" : this.state.status;
  }

  /** Whether the game has been deleted, along with its player. */
  get isGone() {
    return this.#goneAt > 0;
  }

  get unsaved() {
    return this.#outbox.commands.length;
  }

  /** Whether the game has had a move, even one that is unsaved or was undone. */
  get hadMove() {
    return this.shown.moves + this.shown.undos > 0;
  }

  get canPlay() {
    return this.yours && !this.isOver && this.#isPredictable;
  }

  get canUndo() {
    return this.canPlay && this.shown.moves > 0;
  }

  get canRedo() {
    const onServersWord = !this.#knowsLine && this.#outbox.isEmpty && this.state.can_redo;
    return this.canPlay && (this.shown.redo.length > 0 || onServersWord);
  }

  get elapsedMs() {
    const isStopped = this.isOver || this.state.status === "paused";
    const since = isStopped ? 0 : (this.#goneAt || performance.now()) - this.#stateArrivedAt;
    return this.state.elapsed_ms + (this.contest ? since : Math.min(since, LONGEST_GAP_MS));
  }

  /** @param {Action} action */
  play(action) {
    this.#outbox.add(action, this.state.head);
    this.#clockRequest = null;
    this.playedLast = true;
    this.#update();
  }

  /** @param {"pause" | "resume"} type */
  setClock(type, { lasting = false } = {}) {
    if (!this.yours || this.isOver) return;
    this.#clockRequest = { type, id: newId(), lasting, sent: false };
    if (type === "resume") this.playedLast = true;
    this.#update();
  }

  askForHint({ deeper = false } = {}) {
    if (!this.canPlay) return;
    this.hints.ask(deeper);
    if (this.connection === "down") this.hints.connectionDown();
    if (this.status === "paused") this.setClock("resume");
    else this.#update();
  }

  close() {
    clearTimeout(this.#retryTimer);
    this.#socket.close();
    this.#outbox.close();
  }

  #takeUpOtherTabsMoves() {
    if (!this.canPlay || !this.#outbox.takeUpStored(this.state.head)) return;
    this.playedLast = false;
    this.#update();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (isAboutHint(frame)) this.hints.receive(frame);
    else if (frame.type === "refused") this.#refused(frame);
    else if (frame.type === "pong") {
      if (frame.version > this.state.version) this.#sync();
    } else {
      if ("line" in frame) this.#release();
      if (frame.version >= this.state.version) this.#accept(frame);
      if (this.yours && !this.#knowsLine && !this.isOver) this.#sync();
    }
    this.#update();
  }

  /** @param {State | FullState} state */
  #accept(state) {
    const before = this.state;
    const landed = this.#outbox.acknowledge(state.head);
    const movedElsewhere = !landed.length && state.head !== before.head;
    const resumed = before.status === "paused" && state.status !== "paused";
    if (landed.length || this.#outbox.isEmpty) this.delay = "";
    if (landed.length) this.playedLast = !this.#outbox.isTakenUp(landed[landed.length - 1]);
    else if (movedElsewhere || (resumed && !this.#clockRequest)) this.playedLast = false;

    this.state = state;
    this.#stateArrivedAt = performance.now();
    if ("line" in state) {
      this.yours = state.yours;
      this.#confirmed = timelineOf(this.#rules, state);
      this.#knowsLine = true;
    } else {
      const expected = movedElsewhere ? null : this.#replay(landed);
      const asExpected = expected && sameBoard(expected.board, state.board);
      this.#confirmed = asExpected ? expected : timelineAt(state);
      if (!asExpected) this.#knowsLine = false;
    }

    if (this.isOver || !this.yours) this.#outbox.dropFrom();
    else if (!this.#outbox.isEmpty && this.#outbox.commands[0].after !== state.head) {
      this.#outbox.dropFrom();
      this.#on.trouble("This game was played on elsewhere, so the board now shows where it stands.");
    }

    const request = this.#clockRequest;
    const granted = (request?.type === "pause") === (state.status === "paused");
    if (request?.sent && granted && this.#outbox.isEmpty) this.#clockRequest = null;
  }

  /** @param {Refusal & { id: string | null }} refusal */
  #refused({ id, reason, message }) {
    this.#lastRefusal = { reason, message };
    if (WORTH_RETRYING.includes(reason)) {
      this.delay = message;
      this.#holding = true;
      this.#syncing = false;
      clearTimeout(this.#retryTimer);
      this.#retryTimer = setTimeout(() => this.#sync(), RETRY_MS);
      return;
    }
    if (id === this.#clockRequest?.id) this.#clockRequest = null;
    const index = this.#outbox.commands.findIndex((command) => command.id === id);
    if (index < 0) return;
    if (reason === "stale") {
      // Either the game moved on or an earlier command was turned away: a full state tells which.
      if (this.#holding) return;
      this.#holding = true;
    } else {
      this.#outbox.dropFrom(index);
      if (reason !== "game_over") this.#on.trouble(message);
    }
    this.#sync();
  }

  #sync() {
    if (!this.#syncing) this.#syncing = this.#socket.send({ type: "sync" });
  }

  #release() {
    this.connection = "up";
    this.#syncing = false;
    if (!this.#holding) return;
    this.#holding = false;
    this.#outbox.rewind();
    this.hints.resend();
    if (this.#clockRequest) this.#clockRequest.sent = false;
  }

  #connectionDown() {
    this.connection = "down";
    this.#holding = true;
    this.#syncing = false;
    this.hints.connectionDown();
    this.#on.change();
  }

  /**
   * @param {Command[]} commands
   * @returns {Timeline | null}
   */
  #replay(commands) {
    /** @type {Timeline | null} */
    let timeline = this.#confirmed;
    for (const command of commands) timeline &&= advance(this.#rules, timeline, command);
    return timeline;
  }

  #predict() {
    const predicted = this.#replay(this.#outbox.commands);
    this.#isPredictable = predicted !== null;
    this.shown = predicted ?? this.shown;
    this.hints.follow(this.#outbox.commands.at(-1)?.id ?? this.state.head);
    if (this.isOver || !this.yours) this.hints.drop();
  }

  #send() {
    if (this.#holding) return;
    this.#outbox.flush((command) => this.#socket.send(command));
    // A hint waits until every move is confirmed. If one were refused, the player would pay for a hint on the
    // wrong position.
    if (this.#outbox.isEmpty && this.status !== "paused") this.hints.flush();
    // A pause waits its turn, because any move behind it would restart the clock.
    const request = this.#clockRequest;
    if (request && !request.sent && this.#outbox.isAllSent) {
      request.sent = this.#socket.send({ type: request.type, id: request.id, lasting: request.lasting });
    }
  }

  #update() {
    this.#predict();
    this.#send();
    this.#on.change();
  }
}
