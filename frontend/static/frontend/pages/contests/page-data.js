import { embedded } from "../../lib/dom.js";

/**
 * This is the data that the server embeds in a contest's page.
 * @type {ContestPageData}
 */
export const page = embedded("page-data");
