import { byId, setText } from "../../lib/dom.js";
import { grouped } from "../../lib/format.js";

/**
 * Shows on the banner where a win ranks on the leaderboards, or why it is not listed.
 * @param {Listing | null} listing
 * @param {string} gameId
 * @param {string} difficulty
 */
export function showListing(listing, gameId, difficulty) {
  byId("won-listing").hidden = !listing;
  if (!listing) return;
  byId("won-ranks").replaceChildren(...listing.ranks.map((rank) => linkToLeaderboard(rank, difficulty)));
  setText("won-why", listing.why);
  byId("won-invitation").hidden = listing.status !== "guest";
  for (const link of byId("won-invitation").querySelectorAll("a")) link.search = `next=/games/${gameId}`;
}

/**
 * @param {Rank} rank
 * @param {string} difficulty
 */
function linkToLeaderboard({ by, wins, rank, this_game }, difficulty) {
  const link = document.createElement("a");
  link.href = `/leaderboards/${difficulty}?${new URLSearchParams({ by, wins })}`;
  // An earlier, better win may be the one that holds the rank.
  link.textContent = `${this_game ? "Rank" : "Your best ranks"} ${grouped(rank)} by ${by}`;
  return link;
}
