import { ReconnectingSocket } from "../../net/reconnecting-socket.js";

// Standings ping less often than a game, because no move waits on their socket.
const HEARTBEAT_MS = 7000;

/**
 * Follows a contest's standings while the page is in sight. Each return opens a new socket, which has the
 * browser's cookies as they are by then.
 * @param {string} source the socket's address under `/ws/`, such as `contests/ID?start=50`
 * @param {object} on
 * @param {(contest: Contest) => void} on.change receives the standings on each connection, and after each change
 * @param {() => void} [on.down]
 * @param {() => void} [on.denied] is called if the viewer signs in or out. Without it, the socket connects again.
 * @param {() => void} on.gone is called if there is no such contest
 * @returns {() => void} a function that stops the following
 */
export function followStandings(source, { change, down = () => {}, denied, gone }) {
  const listening = new AbortController();
  /** @type {ReconnectingSocket<StandingsFrame> | null} */
  let socket = null;
  /** @param {StandingsFrame} received */
  const frame = (received) => void (received.type === "standings" && change(received));

  function connectIfSeen() {
    socket?.close();
    if (document.hidden || listening.signal.aborted) return;
    socket = new ReconnectingSocket(`/ws/${source}`, { frame, down, denied, gone }, { heartbeatMs: HEARTBEAT_MS });
  }

  document.addEventListener("visibilitychange", connectIfSeen, { signal: listening.signal });
  connectIfSeen();
  return () => {
    listening.abort();
    socket?.close();
  };
}
