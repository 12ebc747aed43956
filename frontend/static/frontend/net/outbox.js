import { load, save } from "../lib/storage.js";
import { newId } from "./ids.js";

// This is well under the server's limit on frames, so that a long backlog is not refused after a reconnection.
const MOST_IN_FLIGHT = 100;

/**
 * The outbox holds the commands that the server has not answered. Each names the one before it.
 * They are kept in storage, so that a device's tabs share one line of play, and any tab, or a reloaded page,
 * can deliver them. The server applies a repeated id only once.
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
   * Adds the commands that another tab has chained to these.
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
   * Removes and returns the commands up to `head`, which the server has accepted.
   * @param {string | null} head
   */
  acknowledge(head) {
    const landed = this.commands.splice(0, this.commands.findIndex(({ id }) => id === head) + 1);
    this.#inFlight = Math.max(0, this.#inFlight - landed.length);
    this.#forget(landed);
    return landed;
  }

  /** Drops the command at `index` and all those after it. */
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

  /** Marks every command as unsent. */
  rewind() {
    this.#inFlight = 0;
  }

  /** @returns {Command[]} */
  #stored() {
    const stored = load(this.#key);
    return Array.isArray(stored) ? stored.filter((command) => command?.id) : [];
  }

  /**
   * Removes commands from storage. It goes by id, because another tab may have stored other commands since.
   * @param {Command[]} settled
   */
  #forget(settled) {
    if (!settled.length) return;
    const ids = new Set(settled.map(({ id }) => id));
    const rest = this.#stored().filter(({ id }) => !ids.has(id));
    save(this.#key, rest.length ? rest : null);
  }
}
