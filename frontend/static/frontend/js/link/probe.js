const TIMEOUT_MS = 8000;

/**
 * Whether a socket is worth opening. After each failed handshake Firefox holds the next one back for
 * longer, up to a minute, but it does not count failed requests.
 */
export async function isServerUp() {
  try {
    const { status } = await fetch("/healthz", { method: "HEAD", cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
    // A proxy may keep this address from the public, and that is no outage.
    return status < 500;
  } catch {
    return false;
  }
}
