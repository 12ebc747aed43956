import { patch } from "./link/api.js";
import { load, save } from "./storage.js";
import { viewer } from "./viewer.js";

/** The player's choices, and the difficulty last asked for on this device. */
export const preferences = {
  theme: "system",
  four_colour: false,
  auto_play: false,
  animation: true,
  sound: false,
  left_handed: false,
  private_games: false,
  difficulty: "easy",
};

/** @param {Partial<typeof preferences>} changes */
function adopt(changes) {
  Object.assign(preferences, changes);
  dispatchEvent(new CustomEvent("preferences", { detail: preferences }));
}

/**
 * Change them on this device.
 * @param {Partial<typeof preferences>} changes
 */
export function prefer(changes) {
  adopt(changes);
  save("preferences", preferences);
}

/** @type {Promise<unknown>} */
let lastUpload = Promise.resolve();

/**
 * Tell the server, in the order of the changes. A guest's are there for signing up to carry over.
 * @param {Partial<Preferences>} changes
 */
export function upload(changes) {
  const send = () => patch("preferences", changes);
  return (lastUpload = lastUpload.then(send, send));
}

addEventListener("storage", ({ key }) => key === "freecell.preferences" && adopt(load("preferences")));
Object.assign(preferences, load("preferences"), viewer.preferences);
