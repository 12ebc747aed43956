const TIMEOUT_MS = 15_000;

/**
 * @param {string} address
 * @returns {Promise<{ status: number, latest: Document | null }>} with no document if it failed
 */
export async function fetchPage(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    const latest = response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
    return { status: response.status, latest };
  } catch {
    return { status: 0, latest: null };
  }
}
