import { capitalised } from "../../board/names.js";
import { byId, enable } from "../../lib/dom.js";
import { element } from "../../lib/elements.js";
import { grouped } from "../../lib/format.js";

const ROWS_A_PAGE = 200;

/**
 * Fills a table with the graph's figures, a page at a time.
 * @param {ReviewedPosition[]} positions
 * @param {(index: number) => void} choose
 */
export function fillTable(positions, choose, start = 0) {
  const rows = positions.slice(start, start + ROWS_A_PAGE).map(({ move, verdict, distance, best }, offset) => {
    const index = start + offset;
    const link = element("button", { onclick: () => choose(index) }, index ? grouped(index) : "Deal");
    const cells = [move ?? "", capitalised(verdict), String(distance ?? ""), best ?? ""];
    return element("tr", {}, element("th", { scope: "row" }, link), ...cells.map((text) => element("td", {}, text)));
  });
  byId("review-rows").replaceChildren(...rows);
  byId("review-paging").hidden = positions.length <= ROWS_A_PAGE;
  for (const [id, other] of Object.entries({ "earlier-rows": start - ROWS_A_PAGE, "later-rows": start + ROWS_A_PAGE })) {
    enable(byId(id), other in positions);
    byId(id).onclick = () => other in positions && fillTable(positions, choose, other);
  }
}
