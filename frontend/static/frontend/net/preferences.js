// The server keeps every player's choices and finished lessons. The device's storage holds what the
// server has yet to hear of, which is sent when the server is back, by this page or the next.

import { load, save } from "../lib/storage.js";
import { viewer } from "../lib/viewer.js";
import { patch, post, reachServer } from "./api.js";
import { keepTrying } from "./outages.js";

/** These are the player's choices, with the difficulty last asked for on this device. */
export const preferences = {
  theme: "system",
  felt: "green",
  four_colour: false,
  large_print: false,
  mark_next: false,
  hide_clock: false,
  auto_play: false,
  one_tap: false,
  quick_play_offered: false,
  animation: true,
  sound: false,
  left_handed: false,
  cells_at_foot: true,
  private_games: false,
  difficulty: "easy",
};

/** @param {Partial<typeof preferences>} changes */
function adopt(changes) {
  Object.assign(preferences, changes);
  dispatchEvent(new CustomEvent("preferences", { detail: preferences }));
}

/**
 * Changes preferences on this device.
 * @param {Partial<typeof preferences>} changes
 */
export function prefer(changes) {
  adopt(changes);
  save("preferences", { ...load("preferences"), ...changes });
}

/**
 * Removes from storage the choices that the server now has. A choice that has changed since then stays.
 * @param {object} choices
 */
export function settle(choices) {
  const stored = load("preferences");
  if (!stored) return;
  for (const [name, value] of Object.entries(choices)) if (stored[name] === value) delete stored[name];
  save("preferences", stored);
}

/**
 * Returns the lessons finished on this device, or by this player on any other.
 * @returns {Set<string>}
 */
export function lessonsDone() {
  const stored = load("lessons");
  return new Set([...(Array.isArray(stored) ? stored : []), ...(viewer.preferences?.lessons_done ?? [])]);
}

/** @param {string} slug */
export function finishLesson(slug) {
  const done = [...lessonsDone().add(slug)];
  save("lessons", done);
  // The session makes a stranger a guest, and keeps a guest from being cleared out as idle.
  keepTrying(async () => {
    if (!viewer.account) await post("session");
    await upload({ add_lessons: done });
  });
}

/** @type {Promise<unknown>} */
let lastUpload = Promise.resolve();

/**
 * Sends changes to the server, in the order in which they were made.
 * @param {Partial<Preferences> & { add_lessons?: string[] }} changes
 */
export function upload(changes) {
  const send = async () => {
    viewer.preferences = await patch("preferences", changes);
    // The device's copy of the viewer takes the changes, so that a cached page still has them.
    if (load("viewer")?.account === viewer.account) save("viewer", viewer);
    settle(changes);
  };
  return (lastUpload = lastUpload.then(send, send));
}

async function sendWaiting() {
  await reachServer();
  const known = viewer.preferences ?? {};
  settle(known);
  const choices = Object.entries(load("preferences") ?? {}).filter(([name]) => name in known && name !== "private_games");
  const lessons = [...lessonsDone()].filter((slug) => !known.lessons_done?.includes(slug));
  if (choices.length) await upload(Object.fromEntries(choices));
  if (lessons.length) await upload({ add_lessons: lessons });
}

/** @type {Promise<void> | null} */
let catchingUp = null;

/** Sends whatever only this device knows, now or when the server is back. Call it only for a viewer who has a session. */
export function catchUp() {
  catchingUp ??= keepTrying(sendWaiting).finally(() => (catchingUp = null));
}

/** Takes up the choices that were made on other devices, which a cached page does not come with. */
async function followServer() {
  await keepTrying(reachServer);
  if (viewer.isFromCache) adopt({ ...viewer.preferences, ...load("preferences") });
  if (viewer.account || viewer.is_guest) catchUp();
}

addEventListener("storage", ({ key, newValue }) => key === "freecell.preferences" && adopt(JSON.parse(newValue ?? "{}")));
Object.assign(preferences, viewer.preferences, load("preferences"));
followServer();
