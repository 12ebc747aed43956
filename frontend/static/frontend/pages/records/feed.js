import { isServerUp } from "../../net/probe.js";

const HEARTBEAT_MS = 10_000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 3000;

/**
 * Listens to a board for as long as the page is open. Each connection starts with a `changed`.
 * @param {string} path
 * @param {{ changed(): void, down(): void }} on
 */
export function followBoard(path, on, retryMs = FIRST_RETRY_MS) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
  let wasHeard = true;
  const heartbeat = setInterval(() => {
    if (!wasHeard) return lost();
    wasHeard = false;
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: "ping" }));
  }, HEARTBEAT_MS);

  function lost() {
    clearInterval(heartbeat);
    socket.onmessage = socket.onclose = null;
    socket.close();
    on.down();
    retryLater();
  }

  function retryLater() {
    // The jitter keeps a restarted server from meeting all its watchers at once.
    const waitMs = retryMs * (0.5 + Math.random() / 2);
    retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    setTimeout(async () => ((await isServerUp()) ? followBoard(path, on, retryMs) : retryLater()), waitMs);
  }

  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    wasHeard = true;
    if (JSON.parse(data).type !== "leaderboard") return;
    retryMs = FIRST_RETRY_MS;
    on.changed();
  };
}
