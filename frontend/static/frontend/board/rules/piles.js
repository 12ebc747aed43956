// This module reads the piles of a position, and moves cards between them.

export const COLUMNS = [..."12345678"];
export const CELLS = [..."abcd"];
export const SUITS = [..."CDHS"];
export const RANKS = [..."A23456789TJQK"];
export const HOME = "h";

/** @param {string} pile */
export const isColumn = (pile) => COLUMNS.includes(pile);

/** @param {string} pile */
export const isCell = (pile) => CELLS.includes(pile);

/**
 * Returns a pile's name in move notation, where every foundation is `h`.
 * @param {Pile} pile
 */
export const inNotation = (pile) => (SUITS.includes(pile) ? HOME : pile);

/** @param {Board} board */
export const cellsOf = (board) => CELLS.slice(0, board.cells.length);

/**
 * Returns the piles that a card may leave.
 * @param {Board} board
 */
export const sourcesOf = (board) => [...COLUMNS, ...cellsOf(board)];

/**
 * Returns every pile, in reading order.
 * @param {Board} board
 */
export const pilesOf = (board) => [...cellsOf(board), ...SUITS, ...COLUMNS];

/**
 * @param {Board} board
 * @param {Pile} pile
 * @returns {Card[]} the pile's cards, with the exposed card last
 */
export function cardsIn(board, pile) {
  if (isColumn(pile)) return board.columns[COLUMNS.indexOf(pile)];
  if (SUITS.includes(pile)) return RANKS.slice(0, board.foundations[pile]).map((rank) => rank + pile);
  const card = board.cells[CELLS.indexOf(pile)];
  return card ? [card] : [];
}

/**
 * @param {Board} board
 * @param {Pile} pile
 * @returns {Spot} the exposed card, or the place of an empty pile
 */
export const topOf = (board, pile) => ({ pile, index: cardsIn(board, pile).length - 1 });

/**
 * Returns the card at a spot, with all the cards that lie on it.
 * @param {Board} board
 * @param {Spot} spot
 */
export const tailAt = (board, { pile, index }) => (index < 0 ? [] : cardsIn(board, pile).slice(index));

/**
 * @param {Board} board
 * @returns {Map<Card, Spot>}
 */
export function spotsOf(board) {
  return new Map(
    pilesOf(board).flatMap((pile) => cardsIn(board, pile).map((card, index) => [card, { pile, index }])),
  );
}

/**
 * @param {Board} one
 * @param {Board} other
 */
export function sameBoard(one, other) {
  return pilesOf(one).every((pile) => cardsIn(one, pile).join() === cardsIn(other, pile).join());
}

/**
 * Moves the cards, without checking that the move is legal.
 * @param {Board} board
 * @param {Step} step
 * @returns {Board}
 */
export function apply(board, { source, target, count }) {
  const columns = [...board.columns];
  const cells = [...board.cells];
  const foundations = { ...board.foundations };
  const cards = cardsIn(board, source);
  const moved = cards.slice(-count);

  if (isColumn(source)) columns[COLUMNS.indexOf(source)] = cards.slice(0, -count);
  else cells[CELLS.indexOf(source)] = null;

  if (isColumn(target)) columns[COLUMNS.indexOf(target)] = [...cardsIn(board, target), ...moved];
  else if (target === HOME) foundations[moved[0][1]] += 1;
  else cells[CELLS.indexOf(target)] = moved[0];

  return { columns, cells, foundations };
}

/** @param {Board} board */
export const isWon = (board) => SUITS.every((suit) => board.foundations[suit] === RANKS.length);

/**
 * Returns a text that two positions share if they differ only in the order of their columns and cells.
 * @param {Board} board
 */
export const sameCardsKey = ({ columns, cells }) => JSON.stringify([columns.map(String).sort(), [...cells].sort()]);
