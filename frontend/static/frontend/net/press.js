import { spendClick } from "../lib/dom.js";
import { explain } from "./api.js";

/**
 * Runs the work of a button that makes something: once for a double click, and never twice at the same time.
 * @param {Element} button
 * @param {() => Promise<unknown>} work
 * @param {(message: string) => void} report is given an empty text at first, and then why the work failed, if it does
 */
export async function press(button, work, report) {
  spendClick();
  if (button.getAttribute("aria-busy") === "true") return;
  button.setAttribute("aria-busy", "true");
  report("");
  try {
    await work();
  } catch (error) {
    report(explain(error));
  } finally {
    button.removeAttribute("aria-busy");
  }
}
