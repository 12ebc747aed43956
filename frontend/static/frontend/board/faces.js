// This module draws card faces. All the pips of a picture are one path, which a browser styles and paints much faster than many.

/** @import { Rules } from "./rules/rules.js" */

const LOBE = "c12.15 0 22 9.85 22 22s-9.85 22-22 22-22-9.85-22-22 9.85-22 22-22z";

/**
 * Each outline starts from the centre of a square of 100. Its commands are all relative, so multiplying the numbers scales it.
 * @type {Record<string, string>}
 */
const OUTLINES = {
  C: `m0-47${LOBE}m-26 34${LOBE}m52 0${LOBE}m-35 3h18l4 14-9 10c0 17 4 26 12 34h-32c8-8 12-17 12-34l-9-10z`,
  D: "m0-50q17 28 40 50-23 22-40 50-17-28-40-50 23-22 40-50z",
  H: "m0 47c-11-23-46-41-46-68 0-15 11-24 23-24 11 0 20 7 23 19 3-12 12-19 23-19 12 0 23 9 23 24 0 27-35 45-46 68z",
  S: "m0-48c10 20 42 36 42 59 0 13-10 21-21 21-7 0-13-3-17-9 1 11 4 18 11 25h-30c7-7 10-14 11-25-4 6-10 9-17 9-11 0-21-8-21-21 0-23 32-39 42-59z",
};

/** @type {Record<string, string>} the outlines that have been scaled so far, by suit and size */
const scaled = {};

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
 * @param {string} suit
 * @param {number} size
 * @param {number[][]} centres
 * @param {number} turnsBelow a pip that is lower than this is drawn upside down
 */
function pips(suit, size, centres, turnsBelow = Infinity) {
  const outline = (/** @type {number} */ scale) =>
    (scaled[suit + scale] ??= OUTLINES[suit].replace(/-?[\d.]+/g, (number) => ` ${Math.round(Number(number) * scale) / 100}`));
  return `<path d="${centres.map(([x, y]) => `M${x} ${y}${outline(y > turnsBelow ? -size : size)}`).join("")}"/>`;
}

/**
 * @param {string} className
 * @param {string} content
 */
const picture = (className, content) =>
  `<svg class="${className}" viewBox="0 0 100 100" aria-hidden="true">${content}</svg>`;

/** @param {string} suit */
export const suitPicture = (suit) => picture("suit", pips(suit, 100, middle(50)));

/**
 * Small cards show one bold emblem; the stylesheet swaps in pips or a portrait on large ones.
 * @param {Card} card
 */
function body([rank, suit]) {
  if (rank === "A") return picture("art", pips(suit, 68, middle(47)));
  if (!(rank in PIPS)) {
    const crown = `<use href="#court-${rank}" x="23" y="3" width="54" height="54"/>`;
    return `<span class="art court">${picture("emblem", crown + pips(suit, 36, middle(73)))}</span>`;
  }
  const size = PIPS[rank].length > 6 ? 21 : 25;
  return picture("art emblem", pips(suit, 62, middle(50))) + picture("art pips", pips(suit, size, PIPS[rank], 50));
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
  const bold = picture("art bold", pips(suit, 84, middle(48)));
  element.innerHTML = `<span class="strip" aria-hidden="true">${index}</span>${body(card)}${bold}`;
  return element;
}
