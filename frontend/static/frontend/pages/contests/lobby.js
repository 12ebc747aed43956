import { counted } from "../../board/names.js";
import { bindActions, byId, setText } from "../../lib/dom.js";
import { press } from "../../net/press.js";
import { givenName, suggestName } from "./nickname.js";
import { page } from "./page-data.js";

/** @import { RaceConnection } from "./race-connection.js" */

/** The lobby is where a player joins a race, says that they are ready, or leaves. */
export class Lobby {
  /** @param {RaceConnection} connection */
  constructor(connection) {
    this.connection = connection;
    const report = (/** @type {string} */ message) => setText("trouble", message);
    byId("seat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const ready = connection.you?.status === "waiting";
      press(byId("seat", HTMLButtonElement), () => connection.ask("seat", { ready, name: givenName() }), report);
    });
    bindActions({
      "start-without": (button) => press(button, () => connection.ask("start"), report),
      leave: (button) => press(button, () => connection.leave().then(() => byId("seat").focus()), report),
    });
    suggestName();
  }

  /** @param {Race} race */
  show({ status, racers }) {
    const { you } = this.connection;
    const isReady = you?.status === "ready";
    const isFull = !you && racers.length >= page.most_racers;
    const ready = racers.filter((racer) => racer.status === "ready").length;
    byId("invitation").hidden = status !== "lobby";
    byId("seat-form").hidden = status !== "lobby" || isFull;
    if (status !== "lobby") return;

    setText("seat", !you ? "Join the race" : isReady ? "Not ready" : "I’m ready");
    byId("seat").classList.toggle("primary", !isReady);
    byId("leave").hidden = !you;
    byId("start-without").hidden = !isReady || ready < page.fewest_racers;
    // The name is sent with each press of the button, so its field is hidden once the player is ready.
    document.getElementById("name-field")?.toggleAttribute("hidden", isReady);

    let advice = "The countdown starts when everyone is ready.";
    if (isFull) advice = "This race is full. Stay here to watch it.";
    else if (!you) advice = "Join in, or stay here to watch.";
    else if (racers.length < page.fewest_racers) advice = "A race needs one more. Send someone the link.";
    else if (isReady) advice = `Waiting for ${counted(racers.length - ready, "racer")} to get ready.`;
    setText("advice", advice);
  }
}
