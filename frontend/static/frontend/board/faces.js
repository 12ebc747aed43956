// This module draws card faces from the symbols in the page's SVG sprite.

/** @import { Rules } from "./rules/rules.js" */

const [LEFT, MIDDLE, RIGHT] = [25, 50, 75];

/** @param {number[]} heights */
const sides = (...heights) => heights.flatMap((y) => [[LEFT, y], [RIGHT, y]]);
/** @param {number[]} heights */
const middle = (...heights) => heights.map((y) => [MIDDLE, y]);

/**
 * These are the centres of each rank's pips (suit symbols), in the 100 by 100 square under the card's top strip.
 * @type {Record<string, number[][]>}
 */
const PIPS = {
  2: middle(22, 76),
  3: middle(18, 49, 80),
  4: sides(22, 76),
  5: [...sides(20, 78), ...middle(49)],
  6: sides(18, 49, 80),
  7: [...sides(18, 49, 80), ...middle(33.5)],
  8: [...sides(18, 49, 80), ...middle(33.5, 64.5)],
  9: [...sides(14, 37.3, 60.7, 84), ...middle(49)],
  T: [...sides(14, 37.3, 60.7, 84), ...middle(25.7, 72.3)],
};

/**
 * @param {string} symbol
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function draw(symbol, x, y, size, upsideDown = false) {
  const turn = upsideDown ? ` transform="rotate(180 ${x} ${y})"` : "";
  return `<use href="#${symbol}" x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"${turn}/>`;
}

/**
 * @param {string} className
 * @param {string} content
 */
const picture = (className, content) =>
  `<svg class="${className}" viewBox="0 0 100 100" aria-hidden="true">${content}</svg>`;

/** @param {string} suit */
export const suitPicture = (suit) => picture("suit", draw(`suit-${suit}`, 50, 50, 100));

/**
 * Small cards show one bold emblem; the stylesheet swaps in pips or a portrait on large ones.
 * @param {Card} card
 */
function body([rank, suit]) {
  const pip = `suit-${suit}`;
  if (rank === "A") return picture("art", draw(pip, 50, 47, 68));
  if (!(rank in PIPS)) {
    const emblem = draw(`court-${rank}`, 50, 30, 54) + draw(pip, 50, 73, 36);
    return `<span class="art court">${picture("emblem", emblem)}</span>`;
  }
  const size = PIPS[rank].length > 6 ? 21 : 25;
  const pips = PIPS[rank].map(([x, y]) => draw(pip, x, y, size, y > 50)).join("");
  return picture("art emblem", draw(pip, 50, 50, 62)) + picture("art pips", pips);
}

/**
 * @param {Rules} rules
 * @param {Card} card
 */
export function cardElement(rules, card) {
  const [rank, suit] = card;
  const element = document.createElement("button");
  element.className = "card";
  element.tabIndex = -1;
  element.dataset.card = card;
  element.dataset.suit = suit;
  element.dataset.colour = rules.book.cards[card].colour;
  const index = `<span class="rank">${rank === "T" ? "10" : rank}</span>${suitPicture(suit)}`;
  // The large-print deck shows this in place of the body.
  const bold = picture("art bold", draw(`suit-${suit}`, 50, 48, 84));
  element.innerHTML = `<span class="strip" aria-hidden="true">${index}</span>${body(card)}${bold}`;
  return element;
}
