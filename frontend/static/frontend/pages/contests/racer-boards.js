import { sameBoard } from "../../board/rules/piles.js";
import { BoardView } from "../../board/view.js";
import { byId, setText } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";

/** @import { Rules } from "../../board/rules/rules.js" */

/** This class shows every racer's board to those who are not playing. */
export class RacerBoards {
  /** @type {Map<string, { figure: HTMLElement, name: HTMLElement, view: BoardView }>} */
  #shown = new Map();

  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
  }

  /** @param {Race} race */
  show({ racers, delay_ms }) {
    const games = racers.flatMap(({ game, board, player }) => (game && board ? { game, board, player } : []));
    byId("spectacle").hidden = !games.length;
    setText("spectacle-title", delay_ms ? `The boards, delayed by ${delay_ms / 1000} seconds` : "The boards at the end");
    for (const [id, { figure }] of this.#shown) {
      if (games.some(({ game }) => game === id)) continue;
      figure.remove();
      this.#shown.delete(id);
    }
    for (const [index, { game, board, player }] of games.entries()) {
      const { name, view } = this.#shown.get(game) ?? this.#add(game, index);
      name.textContent = player;
      if (!sameBoard(board, view.board)) view.show(board);
    }
  }

  /**
   * @param {string} game
   * @param {number} index the racer's place in the order of joining
   */
  #add(game, index) {
    const name = element("bdi", {});
    // The boards are hidden from screen readers, which have the list of racers and do not need 52 cards for each.
    const board = element("div", { className: "board", inert: true });
    const figure = element("figure", {}, element("figcaption", {}, name), element("div", { className: "felt" }, board));
    byId("boards").insertBefore(figure, byId("boards").children[index] ?? null);
    const shown = { figure, name, view: new BoardView(board, this.rules) };
    this.#shown.set(game, shown);
    return shown;
  }
}
