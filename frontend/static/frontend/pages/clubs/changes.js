// This module sends the changes that a club's buttons and forms describe in their attributes:
// `data-request` is the method and the API's path, `data-then` the page to go on to, and `data-done` what to say there.

import { setText } from "../../lib/dom.js";
import { load, save } from "../../lib/storage.js";
import { ApiError, post } from "../../net/api.js";
import { asPlayer } from "../contests/same-player.js";

const NEWS = "club-news";

/**
 * Sends a change, and then loads a page that shows its result.
 * @param {DOMStringMap} change
 * @param {object} body
 */
export async function sendChange({ request = "", then, done }, body) {
  const [method, path] = request.split(" ");
  let news = done;
  try {
    await asPlayer(() => post(path, body, { method }));
  } catch (error) {
    // What was to be changed has gone, perhaps through a first try whose answer was lost.
    if (!(error instanceof ApiError && error.status === 404)) throw error;
    news = undefined;
  }
  if (news) save(NEWS, { path: then ?? location.pathname, news });
  if (then) location.assign(then);
  else location.reload();
}

/** Says what the change that led to this page did. */
export function showNews() {
  const left = load(NEWS);
  if (!left) return;
  if (left.path === location.pathname) setText("done", left.news);
  save(NEWS, null);
}
