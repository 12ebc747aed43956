import { byId } from "../../lib/dom.js";
import { ApiError, explain, get } from "../../net/api.js";
import { page } from "./page-data.js";

const RETRY_MS = 10_000;

/** Warns if the contest's deal has no win. Nothing waits for the answer, since the search can take seconds. */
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
