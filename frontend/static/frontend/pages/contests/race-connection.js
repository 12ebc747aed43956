import { get, post } from "../../net/api.js";
import { ReconnectingSocket } from "../../net/reconnecting-socket.js";
import { afterDenial, asPlayer } from "./same-player.js";

/** This class follows a race over its socket, and keeps track of the server's clock. */
export class RaceConnection {
  /** @type {Race | null} */
  race = null;
  isUp = false;
  #offsetMs = -Infinity;
  #lastRefusal = { reason: "", message: "" };

  /**
   * @param {string} id
   * @param {{ change(): void, trouble(message: string): void }} on
   */
  constructor(id, on) {
    this.id = id;
    this.on = on;
  }

  /** Opens the socket. Call it once there is a session, because a socket keeps the identity that it opened with. */
  connect() {
    const ended = () => this.on.trouble(this.#lastRefusal.message);
    new ReconnectingSocket(`/ws/races/${this.id}`, {
      frame: (/** @type {RaceFrame} */ frame) => this.#receive(frame),
      down: () => {
        this.isUp = false;
        this.on.change();
      },
      denied: () => (this.race ? afterDenial() : ended()),
      gone: ended,
    });
  }

  get you() {
    return this.race?.racers.find(({ you }) => you);
  }

  /** The time to the start is by the server's clock. It is negative once the race has started, and infinite in the lobby. */
  get msToStart() {
    return (this.race?.starts_ms ?? Infinity) - (performance.now() + this.#offsetMs);
  }

  /**
   * @param {"seat" | "start"} what
   * @param {object} body
   */
  ask(what, body = {}) {
    return this.#showAnswer(() => post(`races/${this.id}/${what}`, body));
  }

  async leave() {
    await asPlayer(() => post(`races/${this.id}/seat`, {}, { method: "DELETE" }));
    // After a quick join and leave the race is as the socket last saw it, so no frame would come.
    await this.#showAnswer(() => get(`races/${this.id}`));
  }

  /** @param {() => Promise<Race>} request */
  async #showAnswer(request) {
    const before = this.race;
    const race = await asPlayer(request);
    // A frame that came meanwhile may be newer. If it is older, another will follow it.
    if (this.race === before) this.#accept(race);
  }

  /** @param {RaceFrame} frame */
  #receive(frame) {
    if (frame.type === "refused") this.#lastRefusal = frame;
    else if (frame.type === "pong") this.#setClock(frame.now_ms);
    else {
      this.isUp = true;
      this.#accept(frame);
    }
  }

  /** @param {Race} race */
  #accept(race) {
    this.#setClock(race.now_ms);
    this.race = race;
    this.on.change();
  }

  /**
   * Updates the offset to the server's clock. Every reading is late by its time in transit, so the highest is the best.
   * @param {number} serverMs
   */
  #setClock(serverMs) {
    this.#offsetMs = Math.max(this.#offsetMs, serverMs - performance.now());
  }
}
