import { page } from "./page-data.js";

/**
 * Changes the page's words for `out_of_time` once the host has closed the contest, since those attempts had time left.
 * @param {{ closed_early: boolean }} contest
 */
export function noteEarlyClose({ closed_early }) {
  if (closed_early) page.statuses.out_of_time = page.ended_by_host;
}
