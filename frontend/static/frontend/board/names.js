// This module names cards, piles and counts in words, for messages and screen readers.

import { HOME, cardsIn, isCell, isColumn } from "./rules/piles.js";
import { grouped } from "../lib/format.js";

/** @import { Rules } from "./rules/rules.js" */

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} count */
export const freeCells = (count) => (count ? counted(count, "free cell") : "no free cells");

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * @param {Rules} rules
 * @param {string} pile
 */
export function pileName(rules, pile) {
  if (pile === HOME) return "home";
  if (isColumn(pile)) return `column ${pile}`;
  return isCell(pile) ? `cell ${pile.toUpperCase()}` : `${rules.book.suits[pile]} foundation`;
}

/**
 * @param {Rules} rules
 * @param {Board} board
 * @param {Spot} spot
 */
export function spotName(rules, board, { pile, index }) {
  const cards = cardsIn(board, pile);
  const place = pileName(rules, pile);
  if (index < 0) return `${place}, ${cards.length ? counted(cards.length, "card") : "empty"}`;
  const covering = isColumn(pile) ? cards.length - 1 - index : 0;
  return `${rules.name(cards[index])}, ${place}${covering ? `, under ${counted(covering, "card")}` : ""}`;
}

/**
 * @param {Rules} rules
 * @param {Card[]} run
 */
export function runName(rules, run) {
  return rules.name(run[0]) + (run.length > 1 ? ` and ${counted(run.length - 1, "more card")}` : "");
}
