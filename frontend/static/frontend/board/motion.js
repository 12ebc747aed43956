export const FLIGHT_MS = 220;
const LONGEST_CASCADE_MS = 1500;
const CASCADE_STEP_MS = 90;
export const IN_THE_AIR = 100;

export const prefersStillness = () =>
  document.documentElement.classList.contains("no-animation") || matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Works out when each moved card sets off. Cards going home follow one another, lowest first.
 * @param {{ card: Card, spot: Spot, goesHome: boolean }[]} flights
 * @returns {Map<Card, number>} delays in milliseconds
 */
export function departures(flights) {
  const ordered = flights.toSorted(
    (one, other) => Number(one.goesHome) - Number(other.goesHome) || one.spot.index - other.spot.index,
  );
  const step = Math.min(CASCADE_STEP_MS, LONGEST_CASCADE_MS / flights.length);
  let turn = ordered[0]?.goesHome ? 0 : 1;
  return new Map(ordered.map(({ card, goesHome }) => [card, goesHome ? step * turn++ : 0]));
}

/**
 * Keeps a card in its old layer while it waits, and above all others while it flies.
 * @param {HTMLElement} element
 * @param {number} layer where it will lie
 * @param {number} delay
 */
export function fly(element, layer, delay) {
  const waiting = element.style.zIndex || layer;
  const duration = delay + FLIGHT_MS;
  const offset = delay / duration;
  const flying = IN_THE_AIR + layer;
  element.style.transitionDelay = `${delay}ms`;
  const flight = element.animate(
    [{ zIndex: waiting }, { zIndex: waiting, offset }, { zIndex: flying, offset }, { zIndex: flying }],
    duration,
  );
  // The delay is cleared, or the card would wait as long again the next time it is lifted.
  flight.onfinish = () => (element.style.transitionDelay = "");
}

/** @param {HTMLElement} element */
export function shake(element) {
  if (prefersStillness()) return;
  element.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 240);
}
