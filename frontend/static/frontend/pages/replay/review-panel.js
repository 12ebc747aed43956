import { byId, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { grouped } from "../../lib/format.js";
import { ApiError, explain, get } from "../../net/api.js";
import { isSealed } from "../contests/sealed-review.js";
import { Commentary } from "./commentary.js";
import { Graph } from "./graph.js";
import { showOverPar } from "./over-par.js";
import { trackOfAdvice } from "./recording.js";
import { fillTable } from "./review-table.js";
import { SecondTry } from "./second-try.js";
import { movesCounted, whyItLoses } from "./words.js";

/** @import { ReplayBoard } from "./replay-board.js" */

const POLL_MS = 300;

/**
 * This panel shows the solver's review of the game. It fetches nothing until the viewer asks, because a
 * review counts as help.
 */
export class ReviewPanel {
  /**
   * @param {FullState} state
   * @param {ReplayBoard} replayBoard
   * @param {(ply: Ply) => void} playFrom
   */
  constructor(state, replayBoard, playFrom) {
    this.state = state;
    this.replayBoard = replayBoard;
    this.playhead = replayBoard.playhead;
    this.playFrom = playFrom;
    this.isOver = state.status === "won" || state.status === "abandoned";
    byId("ask-review").onclick = () => this.ask();
    this.isSealed = isSealed() || (state.origin === "ladder" && !this.isOver);
    this.isOthersOpenGame = !this.isOver && !state.yours;
    byId("review-offer").hidden = this.isSealed || this.isOthersOpenGame;
    if (this.isOthersOpenGame) setText("review-status", "Until this game is over, only its player may review it.");
  }

  async ask() {
    history.replaceState({ ...history.state, hasAsked: true }, "");
    byId("review-offer").hidden = true;
    byId("review-progress").hidden = false;
    setText("review-status", "Working through the game…");
    byId("review-status").focus({ preventScroll: true });
    try {
      this.#show(await this.#fetch());
      setText("review-status", "");
    } catch (error) {
      setText("review-status", explain(error));
      byId("review-offer").hidden = false;
    } finally {
      byId("review-progress").hidden = true;
    }
  }

  /** @returns {Promise<Findings>} */
  async #fetch() {
    let answer;
    while ("progress" in (answer = await get(`games/${this.state.id}/review`))) {
      byId("review-progress", HTMLProgressElement).value = answer.progress;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    const reviewed = /** @type {Findings} */ (answer).positions.slice(1).map(({ move }) => move);
    if (reviewed.join() !== this.state.line.flat().join()) throw new ApiError("The game has moved on. Reload this page to review it.");
    return answer;
  }

  /** @param {Findings} findings */
  #show(findings) {
    const { playhead, replayBoard } = this;
    const commentary = new Commentary(replayBoard.view.rules, findings, playhead.tracks.move, this.state.status);
    const graph = new Graph(commentary, (index) => playhead.seek(index, "move"));
    const followPlayhead = () => graph.pointAt(playhead.moment.ply.isOnLine ? playhead.moment.ply.depth : null);
    playhead.addEventListener("change", followPlayhead);
    followPlayhead();
    replayBoard.remarkOn = (moment) => commentary.remarkOn(moment);

    setText("against-par", commentary.againstPar);
    this.#offerActions(commentary);
    this.#advise(commentary);
    if (findings.over_par) showOverPar(commentary, findings.over_par, (index) => this.#visit(index));
    const hadFocus = document.activeElement === byId("review-status");
    byId("findings").hidden = false;
    if (hadFocus) byId("verdict-title").focus({ preventScroll: true });
    if (findings.answer) this.#askForTheAnswer(commentary, findings.answer);
  }

  /**
   * Shows everything that names a better move, unless the viewer is still looking for one.
   * @param {Commentary} commentary
   */
  #advise(commentary) {
    const { findings, verdict, isAsking } = commentary;
    setText("verdict-title", verdict.title);
    setText("verdict-words", verdict.words);
    byId("withheld").hidden = !isAsking;
    byId("watch-best").hidden = isAsking || !findings.best_line.length;
    this.#listDetours(commentary, isAsking || findings.over_par ? [] : findings.detours);
    fillTable(isAsking ? findings.positions.map((position) => ({ ...position, best: null })) : findings.positions, (index) => this.#visit(index));
    this.replayBoard.draw();
  }

  /**
   * @param {Commentary} commentary
   * @param {Answer} answer
   */
  #askForTheAnswer(commentary, answer) {
    const secondTry = new SecondTry(this.state.id, this.playhead, commentary, answer, () => {
      commentary.isAsking = false;
      this.#advise(commentary);
      const paragraph = (/** @type {string} */ title, /** @type {string} */ words) => element("p", {}, element("strong", {}, title), " ", words);
      const reasons = answer.moves.map(({ reason }, index) => paragraph(index ? "Then:" : "One way to keep the win:", reason));
      byId("answer").replaceChildren(paragraph("Why it lost:", whyItLoses(answer.mistake)), ...reasons);
      byId("answer").hidden = false;
    });
    byId("find-saving").onclick = () => secondTry.ask();
    byId("show-saving").onclick = () => secondTry.tell();
    secondTry.resume();
  }

  /** @param {Commentary} commentary */
  #offerActions({ findings: { fatal_move, best_line }, verdict: { retry }, lastWinnable, line, rules }) {
    byId("mistake-actions").hidden = !fatal_move;
    byId("show-mistake").onclick = () => this.#visit(lastWinnable + 1);
    byId("retry").hidden = !retry;
    setText("retry", retry ?? "");
    byId("retry").onclick = () => this.playFrom(line[lastWinnable].ply);
    this.playhead.tracks.best = trackOfAdvice(rules, this.state.layout, best_line);
    byId("watch-best").onclick = () => {
      this.#visit(0, "best");
      this.playhead.toggle();
    };
  }

  /**
   * @param {Commentary} commentary
   * @param {OverParPlace[]} detours
   */
  #listDetours(commentary, detours) {
    const items = detours.map((detour) => {
      const { at, cost } = detour;
      const heading = element("strong", {}, `Move ${grouped(at)} cost ${movesCounted(cost)}`);
      const words = commentary.placeWords("detours", detour);
      return element("li", {}, element("button", { onclick: () => this.#visit(at - 1) }, heading, words));
    });
    byId("detour-list").replaceChildren(...items);
    byId("costly-detours").hidden = !items.length;
  }

  /**
   * @param {number} index
   * @param {TrackName} trackName
   */
  #visit(index, trackName = "move") {
    this.playhead.seek(index, trackName);
    // On a phone the review lies below the board.
    scrollTo({ top: 0 });
  }
}
