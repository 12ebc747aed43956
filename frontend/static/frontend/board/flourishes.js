// A flourish is the animation of a deal or a win. It is only drawn: the cards already lie where they belong.

import { IN_THE_AIR, prefersStillness } from "./motion.js";
import { COLUMNS } from "./rules/piles.js";

/** @import { BoardView } from "./view.js" */

const DEAL_STEP_MS = 7;
const DEAL_FLIGHT_MS = 260;
const LAP_STEP_MS = 55;
const LAP_MS = 3400;
const POINTS_A_LAP = 32;

/**
 * @param {Point} point
 * @param {number} turns
 */
const pose = ({ x, y }, turns) => `translate(${x}px, ${y}px) rotate(${turns}turn)`;

/**
 * Animates the deal, row by row, from a pack at the foot of the board.
 * @param {BoardView} view
 */
export function dealOut(view) {
  if (prefersStillness()) return;
  const { geometry, size } = view;
  const pack = { x: (size.width - geometry.cardWidth) / 2, y: size.height - geometry.cardHeight * 1.1 };
  const dealt = [...view.spots]
    .filter(([, { pile }]) => COLUMNS.includes(pile))
    .sort(([, one], [, other]) => one.index - other.index || one.pile.localeCompare(other.pile));
  dealt.forEach(([card, spot], turn) => {
    // A card never starts exactly upright, because Chromium would draw it between pixels and leave it blurred.
    const transform = [pose(pack, ((turn % 4) - 1.5) / 150), pose(geometry.corner(spot), 0)];
    const timing = { delay: turn * DEAL_STEP_MS, duration: DEAL_FLIGHT_MS, easing: "ease-out" };
    view.flourishes.push(view.card(card).animate({ transform }, { ...timing, fill: "backwards" }));
  });
  // The first tap then has nothing to end.
  view.flourishes.at(-1)?.addEventListener("finish", () => endFlourishes(view));
}

/**
 * Animates a win: the cards leave the foundations, kings first, circle the board, and go home again.
 * @param {BoardView} view
 */
export function lapOfHonour(view) {
  if (prefersStillness()) return;
  const { geometry, root } = view;
  const centre = { x: (root.offsetWidth - geometry.cardWidth) / 2, y: (root.offsetHeight - geometry.cardHeight) / 2 };
  const lap = Array.from({ length: POINTS_A_LAP + 1 }, (_, point) => {
    const turns = point / POINTS_A_LAP;
    const angle = 2 * Math.PI * (turns + 0.1);
    const place = { x: centre.x * (1 + 0.88 * Math.sin(angle)), y: centre.y * (1 - 0.88 * Math.cos(angle)) };
    return { transform: pose(place, turns), offset: 0.08 + 0.84 * turns };
  });
  const leaving = [...view.spots].sort(([, one], [, other]) => other.index - one.index);
  leaving.forEach(([card, spot], turn) => {
    const home = geometry.corner(spot);
    const timing = { delay: turn * LAP_STEP_MS, duration: LAP_MS };
    view.flourishes.push(
      view.card(card).animate([{ transform: pose(home, 0) }, ...lap, { transform: pose(home, 1) }], timing),
      view.card(card).animate({ zIndex: [IN_THE_AIR + turn, IN_THE_AIR + turn] }, timing),
    );
  });
}

/**
 * Ends any flourish at once, so that play never waits for one.
 * @param {BoardView} view
 */
export function endFlourishes(view) {
  for (const animation of view.flourishes.splice(0)) animation.cancel();
}
