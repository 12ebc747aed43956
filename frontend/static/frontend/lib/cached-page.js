// This module completes a page from the service worker's cache, which was rendered for nobody.

import { returnTo } from "./sign-in-links.js";
import { viewer } from "./viewer.js";

/** The header and the menu come with the parts for both an account and a guest. This keeps the viewer's. */
function showViewer() {
  for (const name of document.querySelectorAll("[data-viewer-name]")) name.textContent = viewer.name ?? "";
  for (const part of document.querySelectorAll(`[data-only="${viewer.account ? "guest" : "account"}"]`)) part.remove();
  for (const part of document.querySelectorAll("[data-only]")) part.removeAttribute("hidden");
  returnTo(location.pathname + location.search);
}

/** @param {string} html the server's page for this address, whose place the cached one took */
function showMessagesOf(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  document.body.append(...page.querySelectorAll(".renamed"));
  document.getElementById("table")?.append(...page.querySelectorAll("#flash"));
  document.querySelector("main.page")?.prepend(...page.querySelectorAll('.flash[role="status"]:not([hidden])'));
}

if (viewer.isFromCache) {
  showViewer();
  navigator.serviceWorker?.addEventListener("message", ({ data }) => showMessagesOf(data.latePage));
  document.getElementById("reload")?.addEventListener("click", () => location.reload());
}
