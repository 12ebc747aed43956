import { counted } from "../../board/names.js";
import { clockTime } from "../../lib/format.js";
import { page } from "./page-data.js";

/**
 * Copies a result for the player to paste to friends. It names neither the deal nor any card.
 * @param {EntrantStatus} status
 * @param {number} moves
 * @param {number} elapsedMs
 * @returns {string} what to tell the player
 */
export function copyResult(status, moves, elapsedMs) {
  const outcome = `${page.statuses[status]} ${status === "won" ? "in" : "after"} ${counted(moves, "move")}`;
  const title = page.name.startsWith("FreeCell") ? page.name : `FreeCell · ${page.name}`;
  const value = `${title} · ${page.label}\n${outcome}, ${clockTime(elapsedMs)}\n${page.url}`;
  const focused = document.activeElement;
  const field = document.createElement("textarea");
  Object.assign(field, { className: "unseen copied", readOnly: true, value });
  document.body.append(field);
  field.select();
  // `navigator.clipboard` is missing over plain http.
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return isCopied ? "Result copied. It gives nothing away." : value;
}
