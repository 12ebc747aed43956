import { deviceStore } from "./device-store.js";
import { newId } from "./ids.js";

// This is well under the server's limit on frames, so that a long backlog is not refused after a reconnection.
const MOST_IN_FLIGHT = 100;

/**
 * Returns whether a command becomes the game's head. The others record a pause or a hint on the device,
 * and only an upload can deliver them in their place.
 * @param {Command} command
 */
export const isChained = ({ type }) => type !== "pause" && type !== "resume" && type !== "hint";

/**
 * @param {string} gameId
 * @returns {Command[]}
 */
export function storedCommands(gameId) {
  const stored = deviceStore.load(`outbox.${gameId}`);
  return Array.isArray(stored) ? stored.filter((command) => command?.id) : [];
}

/**
 * Removes commands from storage. It goes by id, because another tab may have stored other commands since.
 * @param {string} gameId
 * @param {Command[]} settled
 */
export function forgetCommands(gameId, settled) {
  if (!settled.length) return;
  const ids = new Set(settled.map(({ id }) => id));
  const rest = storedCommands(gameId).filter(({ id }) => !ids.has(id));
  deviceStore.save(`outbox.${gameId}`, rest.length ? rest : null);
}

/**
 * The outbox holds the commands that the server has not answered. Each names the one before it.
 * They are kept in storage, so that a device's tabs share one line of play, and any tab, or a reloaded page,
 * can deliver them. The server applies a repeated id only once.
 */
export class Outbox {
  /** @type {Command[]} */
  commands;
  #gameId;
  #key;
  #inFlight = 0;
  #listening = new AbortController();
  /** @type {WeakSet<Command>} */
  #takenUp = new WeakSet();

  /**
   * @param {string} id
   * @param {() => void} onStored called when another tab has stored something
   */
  constructor(id, onStored) {
    this.#gameId = id;
    this.#key = `outbox.${id}`;
    this.commands = storedCommands(id);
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
    const known = new Set(this.commands.map(({ id }) => id));
    const stored = storedCommands(this.#gameId).filter(({ id }) => !known.has(id));
    const last = this.tip(head);
    const start = stored.findIndex(({ after }) => after === last);
    if (start < 0) return false;
    for (const command of stored.slice(start)) {
      this.commands.push(command);
      this.#takenUp.add(command);
    }
    return true;
  }

  /**
   * Returns the game's head once these commands have been played.
   * @param {string | null} head the server's last accepted command
   */
  tip(head) {
    return this.commands.findLast(isChained)?.id ?? head;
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
   * @param {Action | DeviceNote} action
   * @param {string | null} head the server's last accepted command
   * @param {number} [elapsedMs] the game's clock
   */
  add(action, head, elapsedMs) {
    this.commands.push({ ...action, id: newId(), after: this.tip(head), at: Date.now(), elapsed_ms: elapsedMs });
    deviceStore.save(this.#key, this.commands);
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

  /**
   * Stops holding these commands, and leaves the storage as it is.
   * @param {Command[]} uploaded the commands that an upload has answered for, or will
   */
  remove(uploaded) {
    const ids = new Set(uploaded.map(({ id }) => id));
    this.commands = this.commands.filter(({ id }) => !ids.has(id));
    this.rewind();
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

  /** @param {Command[]} settled */
  #forget(settled) {
    forgetCommands(this.#gameId, settled);
  }
}
