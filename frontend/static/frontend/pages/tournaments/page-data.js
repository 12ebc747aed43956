import { embedded } from "../../lib/dom.js";

/**
 * This is the data that the server embeds in a tournament's page.
 * @type {TournamentPageData}
 */
export const page = embedded("page-data");
