const TIMEOUT_MS = 8000;

/**
 * Asks whether the server is up, before a socket is opened again. After each failed handshake Firefox delays
 * the next one for longer, up to a minute, but it does not count failed requests.
 */
export async function isServerUp() {
  try {
    // The probe avoids `/healthz`, which fails on a full disk although games can still be read.
    const { status } = await fetch("/manifest.webmanifest", { method: "HEAD", cache: "no-store", redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
    return status < 500;
  } catch {
    return false;
  }
}
