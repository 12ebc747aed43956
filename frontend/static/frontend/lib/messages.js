import { afterPaint } from "./after-paint.js";
import { byId } from "./dom.js";

const LEAST_READING_MS = 2500;
const READING_MS_PER_LETTER = 45;
let fadeTimer = 0;

/**
 * Tells screen readers alone. The text goes in a new node each time, so that they repeat even the same words.
 * @param {string} text
 */
export function announce(text) {
  afterPaint(() => byId("announcer").replaceChildren(new Text(text)));
}

/**
 * Shows and speaks a message, which stays until it is replaced.
 * @param {string} text
 */
export function prompt(text) {
  clearTimeout(fadeTimer);
  byId("message").replaceChildren(...(text ? [text] : []));
}

/**
 * Shows and speaks a message, which stays for as long as it takes to read.
 * @param {string} text
 */
export function notify(text) {
  prompt(text);
  fadeTimer = setTimeout(() => prompt(""), LEAST_READING_MS + text.length * READING_MS_PER_LETTER);
}
