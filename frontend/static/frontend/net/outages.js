import { ApiError, explain } from "./api.js";

const RETRY_MS = 4000;

/**
 * Says whether a request failed only because the server is away.
 * @param {unknown} error
 */
export const isOutage = (error) => error instanceof ApiError && (error.status ?? 503) >= 500;

/**
 * Repeats some requests until the server takes them or refuses them.
 * @param {() => Promise<unknown>} send
 */
export async function keepTrying(send) {
  for (;;) {
    try {
      return void (await send());
    } catch (error) {
      if (!isOutage(error)) return void explain(error);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
