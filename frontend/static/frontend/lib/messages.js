import { byId } from "./dom.js";

const LEAST_READING_MS = 2500;
const READING_MS_PER_LETTER = 45;
let fadeTimer = 0;

/**
 * For screen readers alone. A new node each time makes them repeat even the same words.
 * @param {string} text
 */
export function announce(text) {
  byId("announcer").replaceChildren(new Text(text));
}

/**
 * Shown and spoken, and left up until replaced.
 * @param {string} text
 */
export function prompt(text) {
  clearTimeout(fadeTimer);
  byId("message").replaceChildren(...(text ? [text] : []));
}

/**
 * Shown and spoken, for as long as it takes to read.
 * @param {string} text
 */
export function notify(text) {
  prompt(text);
  fadeTimer = setTimeout(() => prompt(""), LEAST_READING_MS + text.length * READING_MS_PER_LETTER);
}
