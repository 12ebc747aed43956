/** Tells `once.js` to drop the rest of the double click that is under way. */
export function spendClick() {
  dispatchEvent(new Event("spent"));
}

/**
 * Returns an element that the template is known to have, and throws if it is missing.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof (kind ?? HTMLElement))) throw new Error(`The page has no #${id}.`);
  return /** @type {T} */ (element);
}

/**
 * Returns the JSON that the template embeds under an id.
 * @param {string} id
 */
export const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

/**
 * Sets an element's text. Unchanged text is left alone, so that a screen reader does not repeat it.
 * @param {string} id
 * @param {string | number} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @param {Record<string, (button: HTMLButtonElement) => unknown>} actions what each `data-action` button does */
export function bindActions(actions) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button) actions[button.dataset.action ?? ""]?.(button);
  });
}

/**
 * Marks a button as usable or not. It avoids `disabled`, which would take the focus from the button.
 * @param {Element} button
 * @param {boolean} isEnabled
 */
export const enable = (button, isEnabled) => button.setAttribute("aria-disabled", String(!isEnabled));

/**
 * @param {string} action
 * @param {boolean} isEnabled
 */
export function enableAction(action, isEnabled) {
  for (const button of document.querySelectorAll(`[data-action="${action}"]`)) enable(button, isEnabled);
}

/** @param {string} id */
export function openDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  // A drag that begins inside and ends outside is a click on the backdrop too.
  dialog.onpointerdown = (down) => {
    dialog.onclick = ({ target }) => {
      if (target === dialog && down.target === dialog) dialog.close();
    };
  };
  spendClick();
  dialog.showModal();
}
