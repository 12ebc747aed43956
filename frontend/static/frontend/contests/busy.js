import { explain } from "../js/link/api.js";

/**
 * Do a button's work once at a time, and say why if it fails.
 * @param {HTMLButtonElement} button
 * @param {Element} trouble
 * @param {() => Promise<unknown>} work
 */
export async function press(button, trouble, work) {
  if (button.getAttribute("aria-busy") === "true") return;
  button.setAttribute("aria-busy", "true");
  trouble.textContent = "";
  try {
    await work();
  } catch (error) {
    trouble.textContent = explain(error);
  } finally {
    button.removeAttribute("aria-busy");
  }
}
