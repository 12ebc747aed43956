// This script starts the replay page.

import { Rules } from "../../board/rules/rules.js";
import { copyLink } from "../../lib/copy-link.js";
import { byId, embedded, enable, setText } from "../../lib/dom.js";
import { showLocalTimes } from "../../lib/local-times.js";
import { profileLink } from "../../lib/profile-link.js";
import { explain, get, post } from "../../net/api.js";
import { press } from "../../net/press.js";
import { followSeal } from "../contests/sealed-review.js";
import { bindClimbButton } from "../ladder/climb-button.js";
import { followAddress, keepAddress } from "./address.js";
import { AnalysisMode } from "./analysis-mode.js";
import { playFrom } from "./branching.js";
import { MoveList } from "./move-list.js";
import { bindPlaybackControls } from "./playback-controls.js";
import { Playhead } from "./playhead.js";
import { startOfTurn, tracksOf } from "./recording.js";
import { ReplayBoard } from "./replay-board.js";
import { ReviewPanel } from "./review-panel.js";
import { bindTabs, showTabInAddress } from "./tabs.js";
import { outcomeWords } from "./words.js";

/** @type {{ rulebook: Rulebook, game: string }} */
const page = embedded("page-data");
const rules = new Rules(page.rulebook);

async function start() {
  byId("unreachable").hidden = true;
  try {
    // A viewer needs a session, because watching counts as help with the deal.
    await post("session");
    open(await get(`games/${page.game}/replay`));
  } catch (error) {
    setText("unreachable-reason", explain(error));
    byId("unreachable").hidden = false;
  }
}

/** @param {Replay} replay */
function open(replay) {
  const { state, events } = replay;
  const playhead = new Playhead(tracksOf(state.layout, events));
  // The list is made before the board, so that it measures itself before the board's changes force a new layout.
  new MoveList(rules, playhead);
  const review = new ReviewPanel(state, new ReplayBoard(rules, playhead), offerPlayFromHere(state, playhead));
  keepAddress(playhead, state.id);
  bindPlaybackControls(playhead);
  followAddress(playhead);
  const analysis = new AnalysisMode(rules, state, playhead);
  followSeal(() => (byId("review-offer").hidden = byId("analysis-tab").hidden = review.isOthersOpenGame));

  showOutcome(replay);
  setText("to-game", !state.yours ? "Watch live" : review.isOver ? "Your result" : "Back to the game");
  // A lost ladder game, and a tournament's deal, have no result but this page.
  byId("to-game").hidden = review.isOver && (!state.yours || "tournament" in byId("to-game").dataset || (state.origin === "ladder" && state.status !== "won"));
  byId("transport").inert = byId("side").inert = false;
  byId("replay").dataset.ready = "true";

  showTabInAddress();
  analysis.followHistory();
  if (location.hash !== "#review") return;
  // On a phone the review lies below the board, where the end of a streak would go unseen.
  document.querySelector(".ladder-loss")?.scrollIntoView({ block: "nearest" });
  // A review counts as help, so opening a link never asks for an unfinished game's. A reload asks again if
  // the viewer had asked.
  if (history.state?.hasAsked ?? (review.isOver && !review.isSealed)) review.ask();
}

/**
 * @param {FullState} state
 * @param {Playhead} playhead
 * @returns {(ply: Ply) => void} a function that starts a game at a position
 */
function offerPlayFromHere(state, playhead) {
  /** @param {Ply} ply */
  const branch = (ply) => press(byId("play-from-here"), () => playFrom(state, ply), (message) => setText("trouble", message));

  // From the winning move on, auto-finish leaves nothing to play.
  const canPlay = () => {
    const { track, last, moment, trackName } = playhead;
    const isWon = trackName === "best" || (state.status === "won" && moment.ply.isOnLine);
    return !isWon || moment.ply.depth < startOfTurn(track[last].ply).depth;
  };
  byId("play-from-here").onclick = () => canPlay() && branch(playhead.moment.ply);
  playhead.addEventListener("change", () => {
    enable(byId("play-from-here"), canPlay());
    setText("trouble", "");
  });
  return branch;
}

bindTabs();
bindClimbButton();
showLocalTimes();
byId("copy-link").onclick = () => copyLink("move-link");
byId("try-again").onclick = start;
start();

/**
 * Says how the game went. Another account's name is a link: its games are public, so it has a profile.
 * @param {Replay} replay
 */
function showOutcome(replay) {
  const { player, state } = replay;
  const words = outcomeWords({ ...replay, player: player ?? (byId("outcome").dataset.nickname || null) });
  const isNamed = player && !state.yours && [" ", ","].some((next) => words.startsWith(player + next));
  byId("outcome").replaceChildren(...(isNamed ? [profileLink(player), words.slice(player.length)] : [words]));
}
