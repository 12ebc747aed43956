import { CELLS, COLUMNS, SUITS, cardsIn, isCell, isColumn, pilesOf } from "./rules/piles.js";

const WIDEST_CARD = 140;
const NARROWEST_CARD = 30;
// Cards packed tighter than this many pixels hide their ranks, so the board scrolls instead.
const TIGHTEST_STEP = 13;
// While a panel takes up room, cards may pack tighter still, which is better than lying hidden under it.
const TIGHTEST_STEP_ABOVE_PANEL = 6;
// Below this height the cells and foundations stand beside the columns, not above them.
const SHORT_BOARD = 430;
// A board this many times as wide as it is high has room for them there without making the cards smaller.
const WIDE_BOARD = 1.9;
const SMALL_CARD = 72;
// No column can hold more cards than this: six that were dealt, under a run from king to ace.
const LONGEST_COLUMN = 19;
// On a phone held upright, strips deepen for as long as a column of this many cards still fits without closing up.
const USUAL_COLUMN = 12;
// This many pixels lie between the row at the foot and the tools, so that a thumb does not slip from one to the other.
const FOOT_MARGIN = 12;

// A shape gives the heights of a card's top strip and body, in card widths. A deeper strip is easier to tap.
const SHAPES = {
  small: { squat: { strip: 0.5, body: 0.9 }, tall: { strip: 0.68, body: 0.95 } },
  large: { squat: { strip: 0.36, body: 1.04 }, tall: { strip: 0.48, body: 1.02 } },
};
const UPRIGHT_SHAPE = { shallowestStrip: 0.68, deepestStrip: 1, body: 0.86 };
// Large print takes this much of the card's height for the strip, in card widths, and the body gives it up.
const LARGE_PRINT_STRIP = 0.58;

/**
 * @typedef {object} Layout
 * @property {boolean} isLeftHanded whether the foundations are on the left, and the cells on the right
 * @property {boolean} prefersFoot whether the cells and foundations lie under the columns on a phone held upright
 * @property {boolean} prefersSides whether they stand beside the columns on any wide board, and not only on a short one
 * @property {boolean} isLargePrint
 */

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * @param {number} cardWidth
 * @param {number} height the board's
 * @param {boolean} isUpright whether the board is on a phone held upright
 */
function shapeOf(cardWidth, height, isUpright) {
  if (!isUpright) return SHAPES[cardWidth < SMALL_CARD ? "small" : "large"][height > 8 * cardWidth ? "tall" : "squat"];
  const { shallowestStrip, deepestStrip, body } = UPRIGHT_SHAPE;
  // The height holds a column and the row of cells: their strips, two bodies, and about a card's width of margins.
  const strip = (height / cardWidth - 2 * body - 1) / (USUAL_COLUMN + 1);
  return { strip: clamp(strip, shallowestStrip, deepestStrip), body };
}

/** A geometry works out where each card and pile lies, for one position on a board of one size. */
export class Geometry {
  /**
   * @param {Board} board
   * @param {number} width
   * @param {number} height
   * @param {number} reserved height under the columns that they close up to clear; nothing else moves for it
   * @param {Layout} layout
   */
  constructor(board, width, height, reserved, { isLeftHanded, prefersFoot, prefersSides, isLargePrint }) {
    this.board = board;
    this.isLeftHanded = isLeftHanded;
    this.isLargePrint = isLargePrint;
    this.isSideways = height < SHORT_BOARD ? width > height * 1.3 : prefersSides && width > height * WIDE_BOARD;
    const lanes = this.isSideways ? 10.3 : 8;
    const gapShare = width < 700 ? 0.08 : 0.16;
    const byWidth = width / (lanes + (lanes + 1) * gapShare);
    const byHeight = height / (this.isSideways ? 6.1 : 6.3);

    this.cardWidth = Math.floor(clamp(Math.min(byWidth, byHeight), NARROWEST_CARD, WIDEST_CARD));
    this.isSmall = this.cardWidth < SMALL_CARD;
    const isUpright = this.isSmall && height > width * 1.2;
    const shape = shapeOf(this.cardWidth, height, isUpright);
    this.cardHeight = Math.round(this.cardWidth * shape.strip) + Math.round(this.cardWidth * shape.body);
    this.strip = Math.round(this.cardWidth * Math.max(shape.strip, isLargePrint ? LARGE_PRINT_STRIP : 0));
    const roomForGap = (width - lanes * this.cardWidth) / (lanes + 1);
    this.gap = clamp(roomForGap, 2, this.cardWidth * 0.2);
    this.pitch = this.cardWidth + this.gap;
    this.left = Math.max(this.gap, (width - lanes * this.pitch + this.gap) / 2);
    this.top = Math.round(this.cardWidth * (this.isSideways ? 0.08 : 0.16));
    this.columnsLeft = this.left + (this.isSideways ? 1.15 * this.pitch : 0);

    // The row goes to the foot only if no column could ever reach it. So the board's size decides, and never a move.
    const footHeight = this.top + this.cardHeight + FOOT_MARGIN;
    const longest = this.top + (LONGEST_COLUMN - 1) * TIGHTEST_STEP + this.cardHeight;
    /** This is the height that the cells and foundations take at the foot of the board, or 0 if they lie elsewhere. */
    this.foot = prefersFoot && isUpright && longest + footHeight <= height ? footHeight : 0;
    this.rowTop = this.foot ? height - this.foot + this.top : this.top;
    this.columnsTop = this.isSideways || this.foot ? this.top : this.top * 2 + this.cardHeight + 6;

    const room = height - this.foot - reserved - this.columnsTop - this.cardHeight - 4;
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
    const { slot, isOnLeft } = this.#seat(pile);
    if (this.isSideways) {
      return { x: Math.round(this.left + (isOnLeft ? 0 : 9.3) * this.pitch), y: this.rowTop + slot * (this.cardHeight + this.top) };
    }
    const lane = this.laneOf(pile);
    // Each group of the row draws towards its own edge, which opens a gap between the two.
    const huddle = this.board.cells.length ? (isOnLeft ? -lane : 7 - lane) * this.gap * 0.4 : 0;
    return { x: Math.round(this.left + lane * this.pitch + huddle), y: this.rowTop };
  }

  /**
   * Returns the index of the column that a cell or a foundation is in line with, when they lie in a row.
   * Each group keeps to its own edge. With no cells, the foundations take the middle.
   * @param {Pile} pile
   */
  laneOf(pile) {
    const { slot, isOnLeft, groupSize } = this.#seat(pile);
    if (!this.board.cells.length) return slot + (COLUMNS.length - groupSize) / 2;
    return slot + (isOnLeft ? 0 : COLUMNS.length - groupSize);
  }

  /**
   * Returns where a cell or a foundation is within its group, and on which side that group lies.
   * @param {Pile} pile
   */
  #seat(pile) {
    const [group, groupSize] = isCell(pile) ? [CELLS, this.board.cells.length] : [SUITS, SUITS.length];
    return { slot: group.indexOf(pile), isOnLeft: isCell(pile) !== this.isLeftHanded, groupSize };
  }

  /**
   * Returns the pile whose lane holds the point. Lanes include the gaps, and a column's lane runs on below its cards.
   * @param {Point} point
   * @returns {Pile | undefined}
   */
  pileAt({ x, y }) {
    return pilesOf(this.board).find((pile) => {
      const corner = this.corner({ pile, index: 0 });
      const isAcross = Math.abs(x - corner.x - this.cardWidth / 2) <= this.pitch / 2 + 0.5;
      const isAbove = y < corner.y - this.top;
      return isAcross && !isAbove && y <= this.#laneEnd(pile, corner);
    });
  }

  /**
   * @param {Pile} pile
   * @param {Point} corner
   */
  #laneEnd(pile, corner) {
    if (this.foot) return isColumn(pile) ? this.rowTop - this.top : Infinity;
    return isColumn(pile) ? Infinity : corner.y + this.cardHeight + this.top / 2;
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
