import { load, save } from "./storage.js";

/** This device's choices. */
export const preferences = {
  autoPlay: false,
  fourColour: false,
  theme: "system",
  difficulty: "easy",
};

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  save("preferences", Object.assign(preferences, changes));
  dispatchEvent(new Event("preferences"));
}

const reload = () => Object.assign(preferences, load("preferences"));
addEventListener("storage", reload);
reload();
