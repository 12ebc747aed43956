const TIMEOUT_MS = 8000;

/**
 * Whether a socket is worth opening. After each failed handshake Firefox holds the next one back for
 * longer, up to a minute, but it does not count failed requests.
 */
export async function isServerUp() {
  try {
    // Not `/healthz`, which fails on a full disk, when games can still be read.
    const { status } = await fetch("/manifest.webmanifest", { method: "HEAD", cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
    return status < 500;
  } catch {
    return false;
  }
}
