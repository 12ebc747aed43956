// This module runs an organiser's controls: closing early, removing and restoring entrants, and running it again.

import { bindActions, byId, openDialog, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { post } from "../../net/api.js";
import { press } from "../../net/press.js";
import { asPlayer } from "../contests/same-player.js";
import { MINUTE_MS, fieldValue, momentIn } from "./times.js";

/** @import { TournamentConnection } from "./connection.js" */

// The start that is suggested for a new run leaves everyone time to join it.
const TIME_TO_JOIN_MS = 5 * MINUTE_MS;

let removedShown = "";

/** @param {TournamentConnection} connection */
export function bindOrganising(connection) {
  const whom = byId("remove-whom", HTMLSelectElement);
  const againAt = byId("again-at", HTMLInputElement);
  /** @type {(button: Element, work: () => Promise<unknown>) => Promise<void>} */
  const act = (button, work) => press(button, () => asPlayer(work), (message) => setText("organiser-trouble", message));
  /** @type {(entrant: string | undefined, method: string) => Promise<void>} */
  const change = async (entrant, method) => {
    await post(`${connection.path}/entrants/${entrant}`, {}, { method });
    await connection.refresh();
    byId("organiser-title").focus();
  };

  bindActions({
    "ask-close": () => openDialog("close-dialog"),
    close: () => act(byId("ask-close"), () => connection.show(() => post(`${connection.path}/close`))),
    "ask-remove": () => {
      const choices = connection.tournament.results.map(({ entrant, player, rank, guest }) => new Option(`${rank}. ${player}${guest ? " (guest)" : ""}`, String(entrant)));
      whom.replaceChildren(new Option("Choose…", ""), ...choices);
      openDialog("remove-dialog");
    },
    restore: (button) => act(button, () => change(button.dataset.entrant, "PUT")),
    "ask-again": () => {
      againAt.value = fieldValue(connection.nowMs + TIME_TO_JOIN_MS);
      openDialog("again-dialog");
    },
  });
  byId("remove-form").addEventListener("submit", () => act(byId("ask-remove"), () => change(whom.value, "DELETE")));
  byId("again-form").addEventListener("submit", () =>
    act(byId("ask-again"), async () => {
      const { id } = await post(`${connection.path}/again`, { opens_at: momentIn(againAt) });
      location.assign(`/tournaments/${id}`);
    }),
  );
}

/** @param {TournamentConnection} connection */
export function showOrganising({ tournament: { is_organiser, again, results, removed }, status }) {
  byId("organiser").hidden = !is_organiser;
  byId("ask-close").hidden = status === "closed";
  if (status === "closed") byId("close-dialog", HTMLDialogElement).close();
  byId("ask-again").hidden = status !== "closed" || !!again;
  byId("ask-remove").hidden = !results.length;
  byId("removed").hidden = !removed.length;
  if (removedShown === JSON.stringify(removed)) return;
  removedShown = JSON.stringify(removed);
  const items = removed.map(({ entrant, player }) => {
    const button = element("button", { className: "button", ariaLabel: `Restore ${player}` }, "Restore");
    Object.assign(button.dataset, { action: "restore", entrant });
    return element("li", {}, element("span", {}, element("bdi", {}, player), " was removed"), button);
  });
  byId("removed").replaceChildren(...items);
}
