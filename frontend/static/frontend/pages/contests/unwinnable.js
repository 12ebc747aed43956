import { byId } from "../../lib/dom.js";
import { ApiError, explain, get } from "../../net/api.js";
import { page } from "./page-data.js";

const RETRY_MS = 10_000;

/** Nobody waits for the answer, since a search can take seconds. */
export async function warnIfUnwinnable() {
  if (!page.is_chosen) return;
  try {
    const { winnable } = await get(`contests/${page.id}/verdict`);
    byId("no-win").hidden = winnable !== false;
  } catch (error) {
    explain(error);
    if (error instanceof ApiError && error.status !== 403 && error.status !== 404) setTimeout(warnIfUnwinnable, RETRY_MS);
  }
}
