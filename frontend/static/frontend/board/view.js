import { cardElement, suitPicture } from "./faces.js";
import { dealOut, endFlourishes } from "./flourishes.js";
import { Geometry } from "./geometry.js";
import { FLIGHT_MS, departures, fly, prefersStillness } from "./motion.js";
import { spotName } from "./names.js";
import { CELLS, COLUMNS, HOME, RANKS, SUITS, cardsIn, cellsOf, inNotation, pilesOf, spotsOf, topOf } from "./rules/piles.js";

/** @import { Rules } from "./rules/rules.js" */

/** @type {Board} */
const BARE_TABLE = {
  columns: COLUMNS.map(() => []),
  cells: CELLS.map(() => null),
  foundations: Object.fromEntries(SUITS.map((suit) => [suit, 0])),
};

const isLargePrint = () => document.documentElement.classList.contains("large-print");

/**
 * The view draws any position, reusing the same 52 elements. It takes no input: `Hand` and its helpers add that.
 * After each change of position its root fires `position`, and whenever cards have been put in place, `arranged`.
 * When the board's size or layout has changed, it fires `fitted`.
 */
export class BoardView {
  board = BARE_TABLE;
  /** @type {Map<Card, Spot>} */
  spots = new Map();
  /** This is when the last flying card will have landed, on the `performance.now()` clock. */
  settlesAt = 0;
  /** Whether the foundations are on the left, and the cells on the right. */
  isLeftHanded = false;
  /** Whether the cells and foundations lie under the columns on a phone held upright. */
  prefersFoot = false;
  /** Whether they stand beside the columns on a wide screen, which leaves a long column the whole height. */
  prefersSides = false;
  /** Whether the card that each foundation needs next is marked. */
  marksNext = false;
  /** @type {Animation[]} */
  flourishes = [];
  #reserved = 0;
  /** The size is remembered, because measuring during a move would make the browser lay the page out twice. */
  size = { width: 0, height: 0 };
  /** @type {Map<Card, string>} what each card's element was last told, since a move changes few of them */
  #laid = new Map();
  /** @type {Map<string, HTMLElement[]>} the elements that have each mark */
  #marked = new Map();

  /**
   * @param {HTMLElement} root
   * @param {Rules} rules
   */
  constructor(root, rules) {
    this.root = root;
    this.rules = rules;
    this.places = new Map(pilesOf(BARE_TABLE).map((pile) => [pile, placeElement(pile)]));
    this.cards = new Map(Object.keys(rules.book.cards).map((card) => [card, cardElement(rules, card)]));
    this.geometry = this.#geometry();
    root.append(...this.places.values());
    const isResized = () => root.offsetWidth !== this.size.width || root.offsetHeight !== this.size.height;
    new ResizeObserver(() => isResized() && this.#withoutMotion()).observe(root, { box: "border-box" });
    addEventListener("preferences", () => this.geometry.isLargePrint !== isLargePrint() && this.#withoutMotion());
    root.addEventListener("pointerdown", () => endFlourishes(this));
  }

  /**
   * Shows a position. After a jump through a game the cards do not fly, since no move joins the two positions.
   * @param {Board} board
   */
  show(board, { isDeal = false, isJump = false } = {}) {
    const before = this.spots;
    const hasOtherCells = board.cells.length !== this.board.cells.length;
    if (!isJump) endFlourishes(this);
    this.board = board;
    this.spots = spotsOf(board);
    if (!before.size) {
      // The cards join the page last, so that the browser styles them only once.
      this.#fit();
      this.root.append(...this.cards.values());
      // The portraits are fetched only once the game can be played.
      requestAnimationFrame(() => setTimeout(() => this.root.classList.add("portraits")));
    } else if (isDeal || hasOtherCells) this.#withoutMotion();
    else {
      this.root.classList.toggle("still", isJump);
      if (!isJump && !prefersStillness()) this.#launch(before);
      this.arrange();
    }
    if (isDeal) dealOut(this);
    this.root.dispatchEvent(new Event("position"));
  }

  /** @param {number} height under the columns, to be kept clear of them */
  reserve(height) {
    this.#reserved = height;
    this.arrange();
  }

  /** @param {Pick<BoardView, "isLeftHanded" | "prefersFoot" | "prefersSides" | "marksNext">} options */
  setOptions(options) {
    const isSame = Object.entries(options).every(([name, value]) => Reflect.get(this, name) === value);
    Object.assign(this, options);
    if (!isSame && this.spots.size) this.#withoutMotion();
  }

  /** Returns the cells and foundations, from left to right. */
  get row() {
    const cells = cellsOf(this.board);
    return this.isLeftHanded ? [...SUITS, ...cells] : [...cells, ...SUITS];
  }

  /** Puts every element where the position says, except for cards that are being dragged. */
  arrange() {
    const { board, rules } = this;
    const geometry = (this.geometry = this.#geometry());
    const piles = pilesOf(board);
    for (const [pile, element] of this.places) {
      const name = spotName(rules, board, { pile, index: -1 });
      element.toggleAttribute("hidden", !piles.includes(pile));
      if (element.getAttribute("aria-label") !== name) element.setAttribute("aria-label", name);
    }
    for (const [card, spot] of this.spots) {
      const covering = cardsIn(board, spot.pile).length - 1 - spot.index;
      const isNext = this.marksNext && RANKS[board.foundations[card[1]]] === card[0];
      const laid = `${spot.pile} ${spot.index} ${covering} ${geometry.step(spot.pile)} ${isNext}`;
      if (this.#laid.get(card) === laid) continue;
      this.#laid.set(card, laid);
      const element = this.card(card);
      const isHome = SUITS.includes(spot.pile);
      element.dataset.at = inNotation(spot.pile);
      element.classList.toggle("needed", isNext);
      element.setAttribute("aria-label", spotName(rules, board, spot) + (isNext ? ", needed next" : ""));
      element.setAttribute("aria-hidden", String(isHome && covering > 0));
      element.style.zIndex = String(spot.index + 1);
      /** @type {HTMLElement} */ (element.firstElementChild).style.setProperty("--showing", `${covering && !isHome ? geometry.step(spot.pile) : geometry.strip}px`);
      if (!element.classList.contains("dragged")) moveTo(element, geometry.corner(spot));
    }
    this.root.dispatchEvent(new Event("arranged"));
  }

  /** @param {Card} card */
  card(card) {
    return /** @type {HTMLElement} */ (this.cards.get(card));
  }

  /** @param {Spot} spot */
  elementAt({ pile, index }) {
    const card = cardsIn(this.board, pile)[index];
    return card ? this.card(card) : /** @type {HTMLElement} */ (this.places.get(pile));
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Spot | undefined}
   */
  spotOf(target) {
    const element = target instanceof Element ? target.closest("button") : null;
    const { card = "", pile } = element?.dataset ?? {};
    return pile ? { pile, index: -1 } : this.spots.get(card);
  }

  /**
   * Gives a class to these cards and to the exposed ends of these piles, and takes it from all others.
   * @param {string} className
   * @param {{ cards?: Card[], piles?: Pile[] }} marked
   */
  mark(className, { cards = [], piles = [] } = {}) {
    const elements = [...cards.map((card) => this.card(card)), ...piles.map((pile) => this.elementAt(topOf(this.board, pile)))];
    for (const element of this.#marked.get(className) ?? []) element.classList.toggle(className, elements.includes(element));
    for (const element of elements) element.classList.toggle(className, true);
    this.#marked.set(className, elements);
  }

  /**
   * @param {Card[]} cards
   * @param {Point} offset from where they lie
   */
  drag(cards, offset) {
    this.mark("dragged", { cards });
    for (const card of cards) {
      const { x, y } = this.geometry.corner(/** @type {Spot} */ (this.spots.get(card)));
      this.card(card).style.setProperty("--layer", this.card(card).style.zIndex);
      moveTo(this.card(card), { x: x + offset.x, y: y + offset.y });
    }
  }

  /** Lets dragged cards glide back to where they lie. */
  endDrag() {
    const dragged = this.#marked.get("dragged") ?? [];
    if (!dragged.length) return;
    this.mark("dragged");
    this.#laid.clear();
    for (const element of dragged) fly(element, Number(element.style.zIndex), 0);
    this.arrange();
  }

  /** @param {Map<Card, Spot>} before */
  #launch(before) {
    const flights = [...this.spots]
      .filter(([card, spot]) => before.get(card)?.pile !== spot.pile)
      .map(([card, spot]) => ({ card, spot, goesHome: inNotation(spot.pile) === HOME }));
    const delays = departures(flights);
    for (const element of this.cards.values()) element.style.transitionDelay = "";
    for (const { card, spot } of flights) fly(this.card(card), spot.index + 1, delays.get(card) ?? 0);
    this.settlesAt = performance.now() + Math.max(0, ...delays.values()) + FLIGHT_MS;
  }

  #withoutMotion() {
    this.root.classList.add("still");
    this.#fit();
    // Reading the layout commits the new places before transitions come back.
    this.root.getBoundingClientRect();
    this.root.classList.remove("still");
  }

  /** Fits the places and the cards to the board's size and layout. */
  #fit() {
    const { root } = this;
    this.size = { width: root.offsetWidth, height: root.offsetHeight };
    this.#laid.clear();
    this.arrange();
    const { geometry } = this;
    root.style.setProperty("--card-width", `${geometry.cardWidth}px`);
    root.style.setProperty("--card-height", `${geometry.cardHeight}px`);
    root.style.setProperty("--full-strip", `${geometry.strip}px`);
    root.classList.toggle("large", !geometry.isSmall);
    for (const [pile, element] of this.places) moveTo(element, geometry.corner({ pile, index: -1 }));
    root.dispatchEvent(new Event("fitted"));
  }

  #geometry() {
    const { isLeftHanded, prefersFoot, prefersSides } = this;
    const layout = { isLeftHanded, prefersFoot, prefersSides, isLargePrint: isLargePrint() };
    return new Geometry(this.board, this.size.width, this.size.height, this.#reserved, layout);
  }
}

/** @param {Pile} pile */
function placeElement(pile) {
  const element = document.createElement("button");
  element.className = "place";
  element.tabIndex = -1;
  element.dataset.pile = pile;
  if (SUITS.includes(pile)) element.innerHTML = suitPicture(pile);
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Point} point
 */
function moveTo(element, { x, y }) {
  element.style.transform = `translate(${x}px, ${y}px) scale(var(--lift, 1))`;
}
