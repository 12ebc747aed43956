import { CELLS, COLUMNS, SUITS, cardsIn, isCell, isColumn, pilesOf } from "./rules/piles.js";

const WIDEST_CARD = 140;
const NARROWEST_CARD = 30;
// Cards packed tighter than this many pixels hide their ranks, so the board scrolls instead.
const TIGHTEST_STEP = 13;
// While a panel takes up room, cards may pack tighter still, which is better than lying hidden under it.
const TIGHTEST_STEP_ABOVE_PANEL = 6;
// Below this height the cells and foundations stand beside the columns, not above them.
const SHORT_BOARD = 430;
const SMALL_CARD = 72;

// A shape gives the heights of a card's top strip and body, in card widths. A deeper strip is easier to tap.
const SHAPES = {
  small: { squat: { strip: 0.5, body: 0.9 }, tall: { strip: 0.68, body: 0.95 } },
  large: { squat: { strip: 0.36, body: 1.04 }, tall: { strip: 0.48, body: 1.02 } },
};

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** A geometry works out where each card and pile lies, for one position on a board of one size. */
export class Geometry {
  /**
   * @param {Board} board
   * @param {number} width
   * @param {number} height
   * @param {number} reserved height at the foot that the columns close up to clear; nothing else moves for it
   * @param {boolean} isLeftHanded
   */
  constructor(board, width, height, reserved, isLeftHanded) {
    this.board = board;
    this.isLeftHanded = isLeftHanded;
    this.isSideways = height < SHORT_BOARD && width > height * 1.3;
    const lanes = this.isSideways ? 10.3 : 8;
    const gapShare = width < 700 ? 0.08 : 0.16;
    const byWidth = width / (lanes + (lanes + 1) * gapShare);
    const byHeight = height / (this.isSideways ? 6.1 : 6.3);

    this.cardWidth = Math.floor(clamp(Math.min(byWidth, byHeight), NARROWEST_CARD, WIDEST_CARD));
    this.isSmall = this.cardWidth < SMALL_CARD;
    const isTall = height > 8 * this.cardWidth;
    const shape = SHAPES[this.isSmall ? "small" : "large"][isTall ? "tall" : "squat"];
    this.strip = Math.round(this.cardWidth * shape.strip);
    this.cardHeight = this.strip + Math.round(this.cardWidth * shape.body);
    const roomForGap = (width - lanes * this.cardWidth) / (lanes + 1);
    this.gap = clamp(roomForGap, 2, this.cardWidth * 0.2);
    this.pitch = this.cardWidth + this.gap;
    this.left = Math.max(this.gap, (width - lanes * this.pitch + this.gap) / 2);
    this.top = Math.round(this.cardWidth * (this.isSideways ? 0.08 : 0.16));
    this.columnsLeft = this.left + (this.isSideways ? 1.15 * this.pitch : 0);
    this.columnsTop = this.isSideways ? this.top : this.top * 2 + this.cardHeight + 6;

    const room = height - reserved - this.columnsTop - this.cardHeight - 4;
    const tightest = reserved ? TIGHTEST_STEP_ABOVE_PANEL : TIGHTEST_STEP;
    this.steps = board.columns.map((cards) => clamp(room / Math.max(cards.length - 1, 1), tightest, this.strip));
  }

  /**
   * Returns how much of each covered card in the pile shows.
   * @param {Pile} pile
   */
  step(pile) {
    return isColumn(pile) ? this.steps[COLUMNS.indexOf(pile)] : 0;
  }

  /**
   * @param {Spot} spot
   * @returns {Point} the top left corner
   */
  corner({ pile, index }) {
    if (isColumn(pile)) {
      const x = this.columnsLeft + COLUMNS.indexOf(pile) * this.pitch;
      return { x: Math.round(x), y: Math.round(this.columnsTop + Math.max(index, 0) * this.step(pile)) };
    }
    const slot = (isCell(pile) ? CELLS : SUITS).indexOf(pile);
    const isOnLeft = isCell(pile) !== this.isLeftHanded;
    const lane = this.isSideways ? (isOnLeft ? 0 : 9.3) : slot + (isOnLeft ? 0 : 4);
    const row = this.isSideways ? slot : 0;
    // Each group of the top row draws towards its own edge, which opens a gap between the two.
    const huddle = this.isSideways ? 0 : (isOnLeft ? -slot : 3 - slot) * this.gap * 0.4;
    return { x: Math.round(this.left + lane * this.pitch + huddle), y: this.top + row * (this.cardHeight + this.top) };
  }

  /**
   * Returns the pile whose lane holds the point. Lanes include the gaps, and a column's lane has no lower end.
   * @param {Point} point
   * @returns {Pile | undefined}
   */
  pileAt({ x, y }) {
    return pilesOf(this.board).find((pile) => {
      const corner = this.corner({ pile, index: 0 });
      const isAcross = Math.abs(x - corner.x - this.cardWidth / 2) <= this.pitch / 2 + 0.5;
      const isAbove = y < corner.y - this.top;
      const isBelow = !isColumn(pile) && y > corner.y + this.cardHeight + this.top / 2;
      return isAcross && !isAbove && !isBelow;
    });
  }

  /**
   * Returns the spot at a point. It uses where cards are going, not where they are drawn, so input never waits.
   * @param {Point} point
   * @returns {Spot | undefined}
   */
  spotAt(point) {
    const pile = this.pileAt(point);
    if (!pile) return undefined;
    const last = cardsIn(this.board, pile).length - 1;
    if (!isColumn(pile) || last < 0) return { pile, index: last };
    if (point.y > this.corner({ pile, index: last }).y + this.cardHeight) return { pile, index: -1 };
    return { pile, index: clamp(Math.floor((point.y - this.columnsTop) / this.step(pile)), 0, last) };
  }
}
