// This module builds the parts of an entrant's row that races and standings share.

import { element } from "../../lib/elements.js";

/**
 * @param {string} text
 * @param {string} kind
 */
export const mark = (text, kind = "") => element("b", { className: `mark ${kind}` }, text);

/**
 * Gives a player's name, linked to their profile if they have one.
 * @param {Entrant} entrant
 */
export function playerName({ player, profile }) {
  const name = element("bdi", {}, player);
  return profile ? element("a", { className: "player-name", href: `/players/${encodeURIComponent(player)}` }, name) : name;
}
