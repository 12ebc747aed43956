import { element } from "./elements.js";

/**
 * Makes an account's name into a link to its public profile.
 * @param {string} name
 */
export function profileLink(name) {
  const href = `/players/${encodeURIComponent(name)}`;
  return element("a", { className: "player-name", href }, element("bdi", {}, name));
}
