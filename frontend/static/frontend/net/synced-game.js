import { sameBoard, sameCardsKey } from "../board/rules/piles.js";
import { timelineAt, timelineOf } from "../board/rules/timeline.js";
import { TOO_LATE, endedByLateMove, offlineStart, reportLoss, setGameOnScreen, uploadSoon, uploadWaiting } from "./device-games.js";
import { Forecast } from "./forecast.js";
import { GameClock, timeOnDevice } from "./game-clock.js";
import { Hints, isAboutHint } from "./hints.js";
import { newId } from "./ids.js";
import { forgetState, keepState, keptState, noteRecentGame } from "./kept-states.js";
import { Outbox, isChained } from "./outbox.js";
import { ReconnectingSocket } from "./reconnecting-socket.js";
import { noteSeal } from "./sealed-deals.js";
import { isUnassisted } from "./unassisted.js";

/** @import { Rules } from "../board/rules/rules.js" */

const RETRY_MS = 1000;
const WORTH_RETRYING = ["rate_limited", "unavailable"];

/**
 * This class keeps one game in step with the server. It shows the last confirmed state, with the outbox played on top.
 * A game begun offline is the same, except that its state is the deal and all its play is in the outbox.
 */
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

  /** @type {Timeline} */
  #confirmed;
  #clock;
  /** @type {FullState} the last full state */
  #full;
  /** @type {OfflineDeal | undefined} how the game was dealt, until the server has it */
  #dealt;
  #forecast;
  #isBlocked = false;
  /** @type {Set<string>} the positions in which this page has shown one of the server's hints */
  #hintedByServer = new Set();
  /** Whether the moves so far are known. After another tab's move they are not, until a full state arrives. */
  #knowsLine = true;
  /** Whether sending is on hold, until a full state says which commands the server has. */
  #holding = true;
  #syncing = false;
  #retryTimer = 0;
  /** @type {{ type: "pause" | "resume", id: string, lasting: boolean, sent: boolean } | null} */
  #clockRequest = null;
  #isGone = false;
  #lastRefusal = { reason: "", message: "" };
  #rules;
  #on;
  #outbox;
  /** @type {ReconnectingSocket<Frame> | null} null until the server has the game */
  #socket = null;

  /**
   * @param {Rules} rules
   * @param {FullState | KeptState} state
   * @param {{ change(): void, trouble(message: string): void, denied(reason: string): void }} on
   * @param {Adviser} [adviser] gives hints while the server cannot be reached
   */
  constructor(rules, state, on, adviser) {
    this.#rules = rules;
    this.#on = on;
    this.id = state.id;
    this.yours = state.yours;
    this.scoring = state.scoring;
    this.unrated = state.unrated;
    this.isByNumber = state.by_number;
    this.isUnassisted = isUnassisted(state);
    // A state that the device made, or that an earlier release kept, names no rule for undo.
    this.undoRule = state.undo ?? (this.isUnassisted ? "never" : "any");
    this.daily = state.daily;
    this.isRanked = state.origin === "solo";
    this.layout = state.layout;
    this.isOffline = !!state.offline;
    this.hints = new Hints((frame) => this.#sendFrame(frame), adviser);
    this.state = this.#full = state;
    this.shown = this.#confirmed = timelineOf(rules, state);
    this.#forecast = new Forecast(rules, this.#confirmed);
    this.#dealt = offlineStart(state.id)?.dealt;
    this.#outbox = new Outbox(state.id, () => this.#takeUpOtherTabsMoves());
    if (this.yours) setGameOnScreen(this);
    if (this.#isKept) noteRecentGame(this.id);
    this.#clock = new GameClock(state);
    const kept = this.#isKept ? keptState(this.id) : null;
    // A state from the device may be out of date, so it must not decide which commands are dropped.
    if (!("keptAt" in state) && !this.#dealt) this.#accept(state);
    this.#restoreClock(kept);
    this.#predict();
    this.#runClock();
    if (this.#dealt) this.connection = "down";
    else this.#connect();
  }

  /** Whether the game has ended, even if the server has yet to hear of it. */
  get isOver() {
    return this.isOverOnServer || !!this.#ending;
  }

  get isOverOnServer() {
    return this.state.status === "won" || this.state.status === "abandoned";
  }

  /** Whether moves that the server has yet to answer send every card home. */
  get hasUnsavedWin() {
    return this.#forecast.ending?.status === "won";
  }

  /** Whether the game was begun offline, and the server has yet to hear of it. */
  get isOnlyOnDevice() {
    return !!this.#dealt;
  }

  /** @returns {Status} */
  get status() {
    if (this.isOver) return this.#ending?.status ?? this.state.status;
    if (this.#clockRequest?.type === "pause" || this.#outbox.commands.at(-1)?.type === "pause") return "paused";
    const resuming = this.#clockRequest && this.state.status === "paused";
    if (!resuming && this.#outbox.isEmpty) return this.state.status;
    return this.#isBlocked && this.undoRule === "any" ? "blocked" : "playing";
  }

  /** Whether the game was paused on purpose, as far as its last full state and the outbox tell. */
  get isPauseLasting() {
    const last = this.#outbox.commands.at(-1);
    return last ? last.type === "pause" && last.lasting : this.#full.lasting_pause;
  }

  /** Whether the game has been deleted, along with its player, or the server will never take it. */
  get isGone() {
    return this.#isGone;
  }

  get hintCount() {
    return this.state.hints + this.#forecast.hinted.size;
  }

  get unsavedMoves() {
    return this.#outbox.commands.filter(isChained).length;
  }

  get unsaved() {
    return this.#outbox.commands.length + Number(this.isOnlyOnDevice);
  }

  /** Whether the game has had a move, even one that is unsaved or was undone. */
  get hadMove() {
    return this.shown.moves + this.shown.undos > 0;
  }

  get canPlay() {
    return this.yours && !this.isOver && !!this.#forecast.timeline && !this.#forecast.ending;
  }

  get canUndo() {
    if (!this.canPlay || !this.shown.moves) return false;
    // With a limit on undo, being blocked ends the game, though the server may have yet to say so.
    if (this.undoRule === "last") return !this.canRedo && !this.#isBlocked;
    return this.undoRule === "any";
  }

  get canRedo() {
    const onServersWord = !this.#knowsLine && this.#outbox.isEmpty && this.state.can_redo;
    return this.canPlay && (this.shown.redo.length > 0 || onServersWord);
  }

  get elapsedMs() {
    if (this.#dealt) return timeOnDevice(this.#dealt.at, this.#outbox.commands, this.#ending?.at ?? Date.now());
    return this.#clock.ms;
  }

  get isClockKnownToRunOnServer() {
    return this.#clock.isKnownToRunOnServer;
  }

  /** The server's score for a finished game. Until then it is an estimate, by the server's rates. */
  get score() {
    const { scoring } = this;
    if (!scoring || this.isOverOnServer) return this.state.score;
    const spent = this.shown.moves * scoring.per_move + Math.floor(this.elapsedMs / 1000) * scoring.per_second;
    return Math.max(0, scoring.start - spent);
  }

  /** How the unanswered commands end the game. Only the server ends an unassisted game: an attempt's time may have run out. */
  get #ending() {
    return this.isUnassisted ? null : this.#forecast.ending;
  }

  /** Whether the device keeps this game, to open it with no network. */
  get #isKept() {
    return this.yours && !this.isUnassisted;
  }

  get #needsUpload() {
    return !!this.#dealt || !this.#outbox.commands.every(isChained);
  }

  /** @param {Action} action */
  play(action) {
    this.#add(action);
    this.#clockRequest = null;
    this.playedLast = true;
    if (this.#isKept) noteRecentGame(this.id);
    this.#update();
  }

  /** @param {"pause" | "resume"} type */
  setClock(type, { lasting = false } = {}) {
    if (!this.yours || this.isOver) return;
    if (!this.#dealt) this.#clockRequest = { type, id: newId(), lasting, sent: false };
    else if ((type === "pause") !== (this.status === "paused")) this.#add(type === "pause" ? { type, lasting } : { type });
    const playedMs = this.#clock.notePlay();
    const kept = keptState(this.id);
    if (kept?.head === this.state.head) keepState({ ...kept, playedMs });
    if (type === "resume") this.playedLast = true;
    this.#update();
  }

  /** @param {{ deeper?: boolean, verdictOnly?: boolean }} request */
  askForHint(request = {}) {
    if (!this.canPlay) return;
    this.hints.ask(request);
    if (this.status === "paused") this.setClock("resume");
    else this.#update();
  }

  close() {
    clearTimeout(this.#retryTimer);
    this.hints.drop();
    this.#socket?.close();
    this.#outbox.close();
    setGameOnScreen(null);
  }

  /** @returns {Parcel} what must be uploaded, because the socket cannot carry it */
  parcel() {
    return { id: this.id, dealt: this.#dealt, commands: this.#needsUpload ? [...this.#outbox.commands] : [] };
  }

  /**
   * @param {Command[]} commands those that the server has answered for
   * @param {FullState | null} state null if the server will never take them
   */
  uploaded(commands, state) {
    const wasOnlyOnDevice = this.isOnlyOnDevice;
    const { playedLast } = this;
    this.#dealt = undefined;
    this.#outbox.remove(commands);
    if (!state && wasOnlyOnDevice) return this.#gone();
    if (state && state.version >= this.state.version) this.#accept(state, commands);
    this.playedLast = playedLast;
    this.connection = "connecting";
    this.#connect();
    this.#update();
  }

  /** @param {Action | DeviceNote} action */
  #add(action) {
    this.#outbox.add(action, this.state.head, this.#dealt || this.isUnassisted ? undefined : this.#clock.notePlay());
  }

  /**
   * Sets the clock to the last reading that an earlier page left on the device.
   * @param {KeptState | null} kept
   */
  #restoreClock(kept) {
    if (!this.#isKept || this.isOverOnServer) return;
    const playedMs = kept?.head === this.state.head ? kept.playedMs : 0;
    this.#clock.notePlay(Math.max(this.#clock.ms, playedMs ?? 0, this.#outbox.commands.at(-1)?.elapsed_ms ?? 0));
  }

  #runClock() {
    const isPauseSent = this.#clockRequest?.type === "pause" && this.#clockRequest.sent;
    if (this.isOver || this.isGone || isPauseSent) this.#clock.stop();
    else this.#clock.run(this.status !== "paused");
  }

  /** Opens a new socket, whose first full state says which commands the server has. */
  #connect() {
    this.#socket?.close();
    this.#clock.noteCutOff();
    this.#holding = true;
    this.#syncing = false;
    this.#socket = new ReconnectingSocket(`/ws/games/${this.id}`, {
      frame: (/** @type {Frame} */ frame) => this.#receive(frame),
      down: () => this.#connectionDown(),
      denied: () => {
        this.#on.trouble(this.#lastRefusal.message);
        // If the very first connection is denied, a fresh page would only be denied again.
        if (this.connection !== "connecting") this.#on.denied(this.#lastRefusal.reason);
      },
      gone: () => this.#gone(),
    });
  }

  /** @param {object} frame */
  #sendFrame(frame) {
    return !!this.#socket?.send(frame);
  }

  #gone() {
    this.yours = false;
    this.#outbox.dropFrom();
    forgetState(this.id);
    this.#isGone = true;
    this.#update();
  }

  #takeUpOtherTabsMoves() {
    if (!this.canPlay || !this.#outbox.takeUpStored(this.state.head)) return;
    this.playedLast = false;
    this.#clock.notePlay(this.#outbox.commands.at(-1)?.elapsed_ms);
    this.#update();
  }

  /** @param {Frame} frame */
  #receive(frame) {
    if (isAboutHint(frame)) this.#receiveHint(frame);
    else if (frame.type === "refused") this.#refused(frame);
    else if (frame.type === "pong") {
      if (frame.version > this.state.version) this.#sync();
    } else {
      if ("line" in frame) this.#release();
      if (frame.version >= this.state.version) this.#accept(frame);
      if (this.yours && !this.#knowsLine && !this.isOverOnServer) this.#sync();
    }
    this.#update();
  }

  /** @param {HintFrame} frame */
  #receiveHint(frame) {
    this.hints.receive(frame);
    if (this.hints.answer === frame) this.#hintedByServer.add(sameCardsKey(this.shown.board));
    if (frame.type === "hint") noteSeal(this.state.deal, false);
    else if (frame.type === "refused" && frame.reason === "no_assistance") noteSeal(this.state.deal, true);
  }

  /**
   * Counts a hint that the device gave, once for each position.
   * @param {boolean} wasGiven
   */
  #hintedOnDevice(wasGiven) {
    const position = sameCardsKey(this.shown.board);
    if (wasGiven && !this.#forecast.hinted.has(position) && !this.#hintedByServer.has(position)) {
      this.#add({ type: "hint" });
      uploadSoon();
    }
    this.#update();
  }

  /**
   * @param {State | FullState} state
   * @param {Command[]} uploaded the commands that the state is the answer to, if it came by upload
   */
  #accept(state, uploaded = []) {
    const before = this.state;
    const landed = this.#outbox.acknowledge(state.head);
    const movedElsewhere = !landed.length && state.head !== before.head;
    const isOwnLine = !movedElsewhere || uploaded.some(({ id }) => id === state.head);
    const resumed = before.status === "paused" && state.status !== "paused";
    if (landed.length || this.#outbox.isEmpty) this.delay = "";
    if (landed.length) this.playedLast = !this.#outbox.isTakenUp(landed[landed.length - 1]);
    else if (movedElsewhere || (resumed && !this.#clockRequest)) this.playedLast = false;

    this.state = state;
    this.#clock.follow(state, this.#isKept && isOwnLine && !this.isOverOnServer);
    if ("line" in state) {
      this.yours = state.yours;
      this.#full = state;
      this.#confirmed = timelineOf(this.#rules, state);
      this.#knowsLine = true;
    } else {
      const expected = movedElsewhere ? null : new Forecast(this.#rules, this.#confirmed).of(this.#confirmed, landed).timeline;
      const asExpected = expected && sameBoard(expected.board, state.board);
      this.#confirmed = asExpected ? expected : timelineAt(state);
      if (!asExpected) this.#knowsLine = false;
    }

    const { line, redo } = this.#confirmed;
    if (!this.#isKept) forgetState(this.id);
    else if (this.#knowsLine) keepState({ ...this.#full, ...state, line, redo, playedMs: this.#clock.isAhead ? this.#clock.ms : undefined });

    if (this.#outbox.isEmpty && endedByLateMove(state, landed)) reportLoss(TOO_LATE);
    if (!this.yours) this.#outbox.dropFrom();
    else if (this.isOverOnServer) this.#leaveRestToUpload();
    else if (!this.#followsOn && !this.#needsUpload) {
      this.#outbox.dropFrom();
      // A passing message is easily missed on a page that has only just opened.
      const tell = before === state || "keptAt" in before ? reportLoss : this.#on.trouble;
      tell("This game was played on elsewhere, so the board now shows where it stands.");
    }

    const request = this.#clockRequest;
    const granted = (request?.type === "pause") === (state.status === "paused");
    if (request?.sent && granted && this.#outbox.isEmpty) this.#clockRequest = null;
  }

  /** Uploads the commands that are left when the game is over. Only the server knows if any of them came too late. */
  #leaveRestToUpload() {
    if (this.#outbox.isEmpty) return;
    this.#outbox.remove(this.#outbox.commands);
    setGameOnScreen(null);
    uploadWaiting();
  }

  /** Whether the outbox begins where the state ends. */
  get #followsOn() {
    return this.#outbox.isEmpty || this.#outbox.commands[0].after === this.state.head;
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
    if (reason === "stale" || reason === "game_over") {
      // Either the game moved on or an earlier command was turned away: a full state tells which.
      if (this.#holding) return;
      this.#holding = true;
    } else {
      this.#outbox.dropFrom(index);
      this.#on.trouble(message);
    }
    this.#sync();
  }

  #sync() {
    if (!this.#syncing) this.#syncing = this.#sendFrame({ type: "sync" });
  }

  #release() {
    this.connection = "up";
    if (this.#needsUpload) uploadWaiting();
    this.#syncing = false;
    if (!this.#holding) return;
    this.#holding = false;
    this.#outbox.rewind();
    this.hints.resend();
    if (this.#clockRequest) this.#clockRequest.sent = false;
  }

  #connectionDown() {
    this.connection = "down";
    this.#clock.noteCutOff();
    this.#holding = true;
    this.#syncing = false;
    this.#update();
  }

  #predict() {
    this.#forecast = this.#forecast.of(this.#followsOn ? this.#confirmed : null, this.#outbox.commands);
    this.shown = this.#forecast.timeline ?? this.shown;
    this.#isBlocked = this.#rules.isBlocked(this.shown.board);
    this.hints.follow(this.#outbox.tip(this.state.head));
    if (this.isOver || !this.yours) this.hints.drop();
  }

  #send() {
    if (this.connection === "down") this.hints.searchOnDevice(this.shown, (wasGiven) => this.#hintedOnDevice(wasGiven));
    if (this.#holding || this.#needsUpload) return;
    const ifAhead = (/** @type {number | undefined} */ ms) => (this.#clock.isAhead ? ms : undefined);
    this.#outbox.flush((command) => this.#sendFrame({ ...command, at: undefined, elapsed_ms: ifAhead(command.elapsed_ms) }));
    // A hint waits until every move is confirmed. If one were refused, the player would pay for a hint on the
    // wrong position.
    if (this.#outbox.isEmpty && this.status !== "paused") this.hints.flush();
    // A pause waits its turn, because any move behind it would restart the clock.
    const request = this.#clockRequest;
    if (request && !request.sent && this.#outbox.isAllSent) {
      request.sent = this.#sendFrame({ type: request.type, id: request.id, lasting: request.lasting, elapsed_ms: ifAhead(this.#clock.ms) });
    }
  }

  #update() {
    this.#predict();
    this.#send();
    this.#runClock();
    this.#on.change();
  }
}
