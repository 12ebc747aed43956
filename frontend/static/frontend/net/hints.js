import { newId } from "./ids.js";

// This prefix tells a hint's refusal from a command's, even after the hint has been cancelled.
const ID_PREFIX = "hint-";
const OFFLINE = "Curio needs the server, which cannot be reached. You can play on, and ask again once it is back.";

/**
 * @param {Frame} frame
 * @returns {frame is HintFrame}
 */
export function isAboutHint(frame) {
  return frame.type === "refused" ? !!frame.id?.startsWith(ID_PREFIX) : frame.type.startsWith("hint");
}

/** This class holds the hint search and its answer for one position, and drops them when the position changes. */
export class Hints {
  /** @type {Hint | null} */
  answer = null;
  /** @type {Search | null} */
  search = null;
  /** This says why the last search failed, if it did. */
  failure = "";

  /** @type {string | null} */
  #head = null;
  /** @type {string | null} */
  #sentId = null;
  /** @type {AbortController | null} */
  #onDevice = null;
  #send;
  #adviser;

  /**
   * @param {(frame: object) => boolean} send
   * @param {Adviser} [adviser] gives hints while the server cannot be reached
   */
  constructor(send, adviser) {
    this.#send = send;
    this.#adviser = adviser;
  }

  /** Whether the search, or else the answer, leaves out a move that Curio could show. */
  get withholdsMove() {
    const { search, answer } = this;
    if (search) return search.verdictOnly;
    return answer?.verdict === "unknown" || (answer?.verdict === "winning" && !answer.move);
  }

  /** @param {{ deeper?: boolean, verdictOnly?: boolean }} request */
  ask({ deeper = false, verdictOnly = false }) {
    this.cancel();
    this.search = { deeper, verdictOnly, stage: "searching", progress: null };
  }

  /** Stops searching, but keeps the earlier answer. */
  cancel() {
    if (this.#sentId) this.#send({ type: "cancel_hint" });
    this.#end();
  }

  drop() {
    this.cancel();
    this.answer = null;
  }

  /** @param {string | null} head the last command that the board on the screen includes */
  follow(head) {
    if (head !== this.#head) this.drop();
    this.#head = head;
  }

  /** Sends the waiting request. Call it only when the server has the position that is on the screen. */
  flush() {
    if (!this.search || this.#sentId || this.#onDevice) return;
    const id = ID_PREFIX + newId();
    const { deeper, verdictOnly } = this.search;
    if (this.#send({ type: "hint", id, ...(deeper && { deeper }), ...(verdictOnly && { verdict_only: true }) })) this.#sentId = id;
  }

  /** Marks the request as unsent, because it may have been among frames that the server turned away. */
  resend() {
    this.#sentId = null;
  }

  /**
   * Answers the waiting request on the device, because the server cannot be reached.
   * @param {Timeline} timeline
   * @param {(wasGiven: boolean) => void} onEnded is not called if the search is cancelled, or refused at once
   */
  async searchOnDevice(timeline, onEnded) {
    if (!this.search || this.#onDevice) return;
    const objection = this.#adviser?.objection();
    if (!this.#adviser || objection) return this.#end(objection ?? OFFLINE);
    const { deeper, verdictOnly } = this.search;
    const { signal } = (this.#onDevice = new AbortController());
    this.#sentId = null;
    this.search = { deeper, verdictOnly, stage: "searching", progress: null };
    // The solver fails if its files never reached this device.
    const advice = await this.#adviser.advise(timeline, { deeper, verdictOnly, signal }).catch(() => null);
    if (signal.aborted) return;
    if (advice) this.answer = { ...advice, type: "hint", id: ID_PREFIX + newId(), head: this.#head };
    this.#end(advice ? "" : OFFLINE);
    onEnded(!!advice);
  }

  /** @param {HintFrame} frame */
  receive(frame) {
    if (frame.type === "hint_cancelled" || frame.id !== this.#sentId || !this.search) return;
    if (frame.type === "hint_progress") this.search = { ...this.search, stage: frame.stage, progress: frame.progress };
    else if (frame.type === "refused") this.#end(frame.message);
    else {
      // Another tab's move may have reached the server first.
      this.answer = frame.head === this.#head ? frame : null;
      this.#end();
    }
  }

  #end(failure = "") {
    this.#onDevice?.abort();
    this.search = this.#sentId = this.#onDevice = null;
    this.failure = failure;
  }
}
