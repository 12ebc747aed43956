// This module asks whether the server is there.

const TIMEOUT_MS = 8000;
const TIMEOUT_AFTER_SILENCE_MS = 1000;
// A proxy answers with these when the server behind it is not there.
const NO_SERVER = [502, 504];

let wasOutOfReach = false;

/** @returns {Promise<number | null>} the status of the server's answer, or null if none came */
async function probe(timeoutMs = TIMEOUT_MS) {
  // The probe avoids `/healthz`, which fails on a full disk although games can still be read.
  const asked = fetch("/manifest.webmanifest", { method: "HEAD", cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(timeoutMs) });
  const status = await asked.then((response) => (NO_SERVER.includes(response.status) ? null : response.status)).catch(() => null);
  wasOutOfReach = status === null;
  return status;
}

/**
 * Asks whether the server is up, before a socket is opened again. After each failed handshake Firefox delays
 * the next one for longer, up to a minute, but it does not count failed requests.
 */
export async function isServerUp() {
  const status = await probe();
  return status !== null && status < 500;
}

/**
 * Asks whether the server cannot be reached at all. One that is slow, busy or refusing is within reach.
 * If the last probe had no answer either, this one is brief, so that each deal does not wait on a dead network.
 */
export async function isOutOfReach() {
  return (await probe(wasOutOfReach ? TIMEOUT_AFTER_SILENCE_MS : TIMEOUT_MS)) === null;
}
