// This module opens the records dialog. It fetches the records as HTML, so the profile's template serves both.

import { byId, openDialog, setText } from "../../lib/dom.js";
import { UNREACHABLE } from "../../net/api.js";

const TIMEOUT_MS = 15_000;

export async function openRecords() {
  const summary = byId("records-summary");
  setText("records-error", "");
  // The last figures are removed, because a game may have ended since.
  summary.textContent = "Fetching your records…";
  openDialog("records-dialog");
  try {
    const response = await fetch("/profile/records", { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(response.statusText);
    summary.innerHTML = await response.text();
  } catch {
    summary.replaceChildren();
    setText("records-error", UNREACHABLE);
  }
}
