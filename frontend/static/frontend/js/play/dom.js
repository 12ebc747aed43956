/**
 * An element that the template is known to have.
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
 * Unchanged text is left alone, so that a live region does not repeat itself.
 * @param {string} id
 * @param {string | number} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** @param {string} name */
export const actionButtons = (name) => document.querySelectorAll(`[data-action="${name}"]`);

/** @param {string} id */
export function openDialog(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close();
  };
  dialog.showModal();
}
