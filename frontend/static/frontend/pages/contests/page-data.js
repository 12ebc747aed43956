import { byId } from "../../lib/dom.js";

/**
 * What the page's view tells its script.
 * @type {ContestPageData}
 */
export const page = JSON.parse(byId("page-data").textContent ?? "");
