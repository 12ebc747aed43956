import { isServerUp } from "./probe.js";

const HEARTBEAT_MS = 4000;
// Silence is counted in heartbeats and not in seconds, because a hidden tab's timers run late.
const SILENT_BEATS_ALLOWED = 2;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const DENIED = 4403;
const GONE = 4404;

/**
 * This WebSocket pings the server, notices when the connection has died, and connects again.
 * @template {{ type: string }} T the frames that it receives
 */
export class ReconnectingSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #silentBeats = 0;
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  #heartbeat;
  #listening = new AbortController();

  /**
   * @param {string} path
   * @param {object} on
   * @param {(frame: T) => void} on.frame receives each frame
   * @param {() => void} on.down is called when the connection is lost, and a retry will follow
   * @param {() => void} [on.denied] is called when the server refuses access. If it is given, no retry follows.
   * @param {() => void} [on.gone] is called when the game or race does not exist. If it is given, no retry follows.
   */
  constructor(path, on, { heartbeatMs = HEARTBEAT_MS } = {}) {
    this.url = location.origin.replace(/^http/, "ws") + path;
    this.on = on;
    this.#heartbeat = setInterval(() => this.#beat(), heartbeatMs);
    const { signal } = this.#listening;
    addEventListener("offline", () => this.#lost(), { signal });
    addEventListener("online", () => this.#socket ?? this.#connect(), { signal });
    this.#connect();
  }

  /**
   * @param {object} frame
   * @returns {boolean} whether it went out
   */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(frame));
    return true;
  }

  close() {
    clearInterval(this.#heartbeat);
    this.#listening.abort();
    this.#discard();
  }

  #connect() {
    this.#discard();
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.#silentBeats = 0;
      // A busy server refuses and then closes, which is no reason to come back sooner.
      if (frame.type !== "refused") this.#retryMs = FIRST_RETRY_MS;
      this.on.frame(frame);
    };
    socket.onclose = ({ code }) => {
      const onEnded = { [DENIED]: this.on.denied, [GONE]: this.on.gone }[code];
      if (!onEnded) return this.#lost();
      this.close();
      onEnded();
    };
  }

  #beat() {
    if (!this.#socket) return;
    this.#silentBeats += 1;
    if (this.#silentBeats > SILENT_BEATS_ALLOWED) this.#lost();
    else this.send({ type: "ping" });
  }

  #lost() {
    this.#discard();
    this.#retryLater();
    this.on.down();
  }

  #retryLater() {
    // The jitter keeps a restarted server from meeting all its players at once.
    const waitMs = this.#retryMs * (0.5 + Math.random() / 2);
    this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    const timer = (this.#retryTimer = setTimeout(async () => {
      const isUp = await isServerUp();
      // During the probe the socket may have been closed, or may have begun another try.
      if (timer !== this.#retryTimer) return;
      if (isUp) this.#connect();
      else this.#retryLater();
    }, waitMs));
  }

  #discard() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    this.#silentBeats = 0;
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
