/**
 * Returns the key in lower case. Where a layout has no Latin letter or digit on a key, the key's place counts instead.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code, shiftKey }) {
  const [, letter, digit] = /^(?:Key(.)|Digit(.))$/.exec(code) ?? [];
  if (letter && key.length === 1 && key > "\u007f") return letter.toLowerCase();
  return digit && !shiftKey ? digit : key.toLowerCase();
}
