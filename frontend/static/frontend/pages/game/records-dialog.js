// This module opens the records dialog. It fetches the records as HTML, so the profile's template serves both.

import { byId, openDialog, setText } from "../../lib/dom.js";
import { UNREACHABLE } from "../../net/api.js";
import { fetchHtml } from "../../net/fetch-html.js";

export async function openRecords() {
  const summary = byId("records-summary");
  setText("records-error", "");
  // The last figures are removed, because a game may have ended since.
  summary.textContent = "Fetching your records…";
  openDialog("records-dialog");
  const { html } = await fetchHtml("/profile/records");
  summary.innerHTML = html ?? "";
  if (html === null) setText("records-error", UNREACHABLE);
}
