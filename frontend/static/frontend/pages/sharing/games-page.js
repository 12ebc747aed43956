// This script lists the games and races that are being played now, on `/games/`.

import { counted } from "../../board/names.js";
import { byId, embedded, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { clockTime } from "../../lib/format.js";
import { profileLink } from "../../lib/profile-link.js";
import { refill } from "../../lib/refill.js";
import { repeatWhileSeen } from "../../lib/repeat.js";
import { explain, get } from "../../net/api.js";

const EVERY_MS = 4000;

/** @type {Record<string, string>} */
const labels = embedded("labels");

/**
 * @param {string} href
 * @param {string} title
 * @param {string | HTMLElement} who
 * @param {string} figures
 */
function row(href, title, who, figures) {
  const parts = [
    element("a", { className: "watch", href, rel: "nofollow" }, element("strong", {}, title)),
    element("b", { className: "honour" }, "Live"),
    element("span", {}, who),
    element("small", { className: "figures" }, figures),
  ];
  return element("li", { className: "game" }, ...parts);
}

/** @param {PlayingNow} playing */
function show({ games, races }) {
  const rows = [
    ...races.map(({ id, difficulty, racers }) =>
      row(`/contests/${id}`, `Race · ${labels[difficulty]}`, counted(racers, "racer"), "Every board, a little delayed"),
    ),
    ...games.map(({ id, player, deal, difficulty, moves, cards_home, elapsed_ms }) => {
      const figures = `${cards_home} of 52 home · ${counted(moves, "move")} · ${clockTime(elapsed_ms)}`;
      return row(`/games/${id}`, `#${deal} · ${labels[difficulty]}`, player ? profileLink(player) : "A guest", figures);
    }),
  ];
  refill(byId("live"), ...rows);
  byId("live").hidden = !rows.length;
  note(rows.length ? "" : "Nobody is playing in public at the moment. Games appear here as they start.");
}

/** @param {string} text */
function note(text) {
  setText("live-note", text);
  byId("live-note").hidden = !text;
}

const refresh = () => get("live").then(show, (error) => note(explain(error)));
refresh();
repeatWhileSeen(refresh, EVERY_MS);
