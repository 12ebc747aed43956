const TIMEOUT_MS = 15_000;

/**
 * Fetches a page, or a part of one, as text.
 * @param {string} address
 * @returns {Promise<{ status: number, html: string | null }>} with no HTML if it failed
 */
export async function fetchHtml(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { status: response.status, html: response.ok ? await response.text() : null };
  } catch {
    return { status: 0, html: null };
  }
}

/**
 * @param {string} address
 * @returns {Promise<{ status: number, latest: Document | null }>} with no document if it failed
 */
export async function fetchPage(address) {
  const { status, html } = await fetchHtml(address);
  return { status, latest: html === null ? null : new DOMParser().parseFromString(html, "text/html") };
}
