import { load, save } from "../lib/storage.js";
import { newId } from "./ids.js";

// Well under the server's limit on frames, however long the link was down.
const MOST_IN_FLIGHT = 100;

/**
 * The commands that the server has not answered, each chained to the one before.
 * They are stored, so the tabs of one device share one line of play, and any of them, or a reload,
 * can deliver it: a repeated id lands only once.
 */
export class Outbox {
  /** @type {Command[]} */
  commands;
  #key;
  #inFlight = 0;
  #listening = new AbortController();
  /** @type {WeakSet<Command>} */
  #takenUp = new WeakSet();

  /**
   * @param {string} gameId
   * @param {() => void} onStored called when another tab has stored something
   */
  constructor(gameId, onStored) {
    this.#key = `outbox.${gameId}`;
    this.commands = this.#stored();
    addEventListener("storage", ({ key }) => key?.endsWith(this.#key) && onStored(), { signal: this.#listening.signal });
  }

  close() {
    this.#listening.abort();
  }

  /**
   * Add the commands that another tab has chained to these.
   * @param {string | null} head the server's last accepted command
   * @returns {boolean} whether there were any
   */
  takeUpStored(head) {
    const stored = this.#stored();
    const last = this.commands.at(-1)?.id ?? head;
    const start = stored.findIndex(({ after }) => after === last);
    if (start < 0) return false;
    for (const command of stored.slice(start)) {
      this.commands.push(command);
      this.#takenUp.add(command);
    }
    return true;
  }

  /** @param {Command} command */
  isTakenUp(command) {
    return this.#takenUp.has(command);
  }

  get isEmpty() {
    return this.commands.length === 0;
  }

  get isAllSent() {
    return this.#inFlight === this.commands.length;
  }

  /**
   * @param {Action} action
   * @param {string | null} head the server's last accepted command
   */
  add(action, head) {
    this.commands.push({ ...action, id: newId(), after: this.commands.at(-1)?.id ?? head });
    save(this.#key, this.commands);
  }

  /**
   * Take out the commands that `head` shows to have landed.
   * @param {string | null} head
   */
  acknowledge(head) {
    const landed = this.commands.splice(0, this.commands.findIndex(({ id }) => id === head) + 1);
    this.#inFlight = Math.max(0, this.#inFlight - landed.length);
    this.#forget(landed);
    return landed;
  }

  /** Give up on the command at `index` and on all that were chained to it. */
  dropFrom(index = 0) {
    const dropped = this.commands.splice(index);
    this.#inFlight = Math.min(this.#inFlight, index);
    this.#forget(dropped);
  }

  /** @param {(command: Command) => boolean} send */
  flush(send) {
    const end = Math.min(this.commands.length, MOST_IN_FLIGHT);
    while (this.#inFlight < end && send(this.commands[this.#inFlight])) this.#inFlight += 1;
  }

  /** Treat everything as unsent. */
  rewind() {
    this.#inFlight = 0;
  }

  /** @returns {Command[]} */
  #stored() {
    const stored = load(this.#key);
    return Array.isArray(stored) ? stored.filter((command) => command?.id) : [];
  }

  /**
   * By id, because what is stored may by now be another tab's.
   * @param {Command[]} settled
   */
  #forget(settled) {
    if (!settled.length) return;
    const ids = new Set(settled.map(({ id }) => id));
    const rest = this.#stored().filter(({ id }) => !ids.has(id));
    save(this.#key, rest.length ? rest : null);
  }
}
