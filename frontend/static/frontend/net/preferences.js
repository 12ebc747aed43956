// The server keeps every player's choices and finished lessons. The device's storage holds what the
// server has yet to hear of, and the next page sends it.

import { load, save } from "../lib/storage.js";
import { viewer } from "../lib/viewer.js";
import { explain, patch, post } from "./api.js";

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
  const ready = viewer.account ? Promise.resolve() : post("session");
  ready.then(() => upload({ add_lessons: done })).catch(explain);
}

/** @type {Promise<unknown>} */
let lastUpload = Promise.resolve();

/**
 * Sends changes to the server, in the order in which they were made.
 * @param {Partial<Preferences> & { add_lessons?: string[] }} changes
 */
export function upload(changes) {
  const send = () => patch("preferences", changes).then(() => settle(changes));
  return (lastUpload = lastUpload.then(send, send));
}

/** Sends whatever only this device knows. Call it only for a viewer who has a session. */
export function catchUp() {
  const known = viewer.preferences ?? {};
  settle(known);
  const choices = Object.entries(load("preferences") ?? {}).filter(([name]) => name in known);
  const lessons = [...lessonsDone()].filter((slug) => !known.lessons_done?.includes(slug));
  if (choices.length) upload(Object.fromEntries(choices)).catch(explain);
  if (lessons.length) upload({ add_lessons: lessons }).catch(explain);
}

addEventListener("storage", ({ key, newValue }) => key === "freecell.preferences" && adopt(JSON.parse(newValue ?? "{}")));
Object.assign(preferences, viewer.preferences, load("preferences"));
if (viewer.account || viewer.is_guest) catchUp();
