import { byId, openDialog, setText } from "../../lib/dom.js";
import { clockTime, grouped } from "../../lib/format.js";
import { explain, get } from "../../net/api.js";

export async function openRecords() {
  setText("records-error", "");
  openDialog("records-dialog");
  try {
    /** @type {Record<string, Record<string, number | null>>} */
    const records = await get("records");
    for (const cell of byId("records-dialog").querySelectorAll("td")) {
      const { difficulty = "", figure = "" } = cell.dataset;
      const value = records[difficulty]?.[figure] ?? null;
      cell.textContent = value === null ? "–" : (figure.endsWith("_ms") ? clockTime : grouped)(value);
    }
  } catch (error) {
    setText("records-error", explain(error));
  }
}
