import { byId } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { grouped } from "../../lib/format.js";
import { momentWords } from "./words.js";

/** @import { Rules } from "../../board/rules/rules.js" */
/** @import { Playhead } from "./playhead.js" */

const ROW_HEIGHT = 32;
const SPARE_ROWS = 3;
const SETTLE_MS = 80;

/** This class lists a game's moves. Only the visible rows exist, so a long game is as quick to draw as a short one. */
export class MoveList {
  #scroller = byId("move-scroller");
  #list = byId("move-list");
  /** @type {Map<number, HTMLLIElement>} */
  #rows = new Map();
  #timer = 0;

  /**
   * @param {Rules} rules
   * @param {Playhead} playhead
   */
  constructor(rules, playhead) {
    this.rules = rules;
    this.playhead = playhead;
    this.#list.style.setProperty("--row-height", `${ROW_HEIGHT}px`);
    this.#reset();
    playhead.addEventListener("track", () => this.#reset());
    playhead.addEventListener("change", () => this.#followSoon());
    new ResizeObserver(() => this.#follow()).observe(this.#scroller);
    this.#scroller.addEventListener("scroll", () => this.#draw());
  }

  #reset() {
    this.#rows.clear();
    this.#list.replaceChildren();
    this.#list.style.height = `${this.playhead.track.length * ROW_HEIGHT}px`;
  }

  /**
   * Scrolls to the current move after a short wait, because a fast drag of the slider would replace every row
   * in every frame.
   */
  #followSoon() {
    clearTimeout(this.#timer);
    if (!this.#rows.size || this.#rows.has(this.playhead.index)) this.#follow();
    else this.#timer = setTimeout(() => this.#follow(), SETTLE_MS);
  }

  #follow() {
    const { scrollTop, clientHeight } = this.#scroller;
    const top = this.playhead.index * ROW_HEIGHT;
    if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight) {
      this.#scroller.scrollTop = top - (clientHeight - ROW_HEIGHT) / 2;
    }
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const last = Math.min(this.playhead.last, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    for (const [index, row] of this.#rows) {
      if (index >= first && index <= last) continue;
      if (row.contains(document.activeElement)) this.#scroller.focus({ preventScroll: true });
      row.remove();
      this.#rows.delete(index);
    }
    for (let index = last; index >= first; index -= 1) {
      const row = this.#rows.get(index) ?? this.#addRow(index);
      row.firstElementChild?.setAttribute("aria-current", String(index === this.playhead.index));
    }
  }

  /** @param {number} index */
  #addRow(index) {
    const { playhead } = this;
    const moment = playhead.track[index];
    const isAside = playhead.trackName === "step" && (!moment.turn.isOnLine || moment.type === "undone");
    const button = element(
      "button",
      { tabIndex: -1, onclick: () => playhead.seek(index) },
      element("span", { className: "count" }, index ? grouped(index) : ""),
      element("span", { className: "words" }, momentWords(this.rules, moment)),
      element("code", {}, moment.turn.step?.text ?? ""),
    );
    const row = element("li", { ariaPosInSet: String(index + 1), ariaSetSize: String(playhead.track.length) }, button);
    row.classList.toggle("aside", isAside);
    row.classList.toggle("automatic", moment.turn.isAuto);
    row.style.top = `${index * ROW_HEIGHT}px`;
    this.#list.insertBefore(row, this.#rows.get(index + 1) ?? null);
    this.#rows.set(index, row);
    return row;
  }
}
