// This module fills in the hall's panel that tells the viewer where they stand, and what they can do next.

import { byId, setText } from "../../lib/dom.js";
import { page } from "./page-data.js";
import { isCalledOff } from "./times.js";
import { REMOVED, closedWords, placeWords, playWords } from "./words.js";

/** @import { TournamentConnection } from "./connection.js" */
/** @typedef {ReturnType<typeof import("./progress.js").progressIn>} Progress */

/**
 * @param {TournamentConnection} connection
 * @param {Progress} progress
 */
export function showHall(connection, progress) {
  const { tournament, status, start } = connection;
  const { title, text, button = "" } = ownPart(connection, progress);
  setText("own-title", title);
  setText("own-text", text);
  setText("enter", button);
  const hadFocus = document.activeElement?.matches("#entry-form *, #leave");
  byId("entry-form").hidden = !button;
  document.getElementById("name-field")?.toggleAttribute("hidden", !!tournament.you);
  byId("leave").hidden = !tournament.you || progress.begun > 0 || status === "closed";
  if (hadFocus && !document.querySelector("#entry-form:not([hidden]), #leave:not([hidden]):focus")) byId("own-title").focus();
  byId("tournament").dataset.status = status;
  byId("legend").hidden = !tournament.results.some(({ deals }) => deals?.length);
  byId("previous-rows").hidden = !start;
  byId("next-rows").hidden = start + page.rows_a_page >= tournament.entrants;
  offerAgain(tournament);
}

/**
 * Offers the tournament's next run, in the hall and to a player who is still looking at their last deal.
 * @param {Tournament} tournament
 */
function offerAgain({ again }) {
  byId("again-offer").hidden = byId("ending-again").hidden = !again;
  const query = page.reference ? `?ref=${encodeURIComponent(page.reference)}` : "";
  if (again) for (const id of ["again-link", "ending-again"]) byId(id, HTMLAnchorElement).href = `/tournaments/${again}${query}`;
}

/**
 * @param {TournamentConnection} connection
 * @param {Progress} progress
 * @returns {{ title: string, text: string, button?: string }}
 */
function ownPart({ tournament, status }, progress) {
  const { you, deals } = tournament;
  if (tournament.is_removed) return { title: "You have been removed", text: REMOVED };
  if (page.link_fault) return { title: "This link cannot be used here", text: page.link_fault };
  if (isCalledOff(tournament)) return { title: "It will not take place", text: "The organiser called this tournament off before its start." };
  if (status === "closed") return { title: "The tournament is over", text: `${closedWords(tournament)} ${placeWords(tournament, true)}` };
  if (status === "scheduled") {
    if (you) return { title: "You have joined", text: "Keep this page in sight, and your cards come at the start. Otherwise your clock waits until you ask for them." };
    return { title: "Join the tournament", text: "Join now, and your cards come at the start.", button: "Join" };
  }
  if (progress.isDone) return { title: "You have played every deal", text: placeWords(tournament, false) };
  const button = playWords(progress);
  if (progress.isRunning) return { title: "Your clock is running", text: `Deal ${progress.current} of ${deals} is saved, move by move.`, button };
  if (progress.begun) return { title: `Deal ${progress.current} of ${deals} is next`, text: placeWords(tournament, false), button };
  if (you) return { title: "The tournament has begun", text: "Your clock starts when you ask for your cards.", button };
  return { title: "You can still join", text: "Your clock starts only when you get your cards.", button: "Join and start deal 1" };
}
