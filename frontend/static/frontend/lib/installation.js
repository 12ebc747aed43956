// This module installs the service worker and keeps it up to date. Browsers offer one only over HTTPS or on localhost.

import { viewer } from "./viewer.js";

/**
 * @param {EventTarget} target
 * @param {string} type
 */
const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Waits for the page, and for its cards if it shows a table, so that the installation takes no bandwidth from them. */
async function untilPlayable() {
  if (document.readyState !== "complete") await next(window, "load");
  const table = document.getElementById("table");
  if (!table || table.closest("[hidden]") || table.dataset.status) return;
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => resolve(observer.disconnect()));
    observer.observe(table, { attributeFilter: ["data-status"] });
  });
}

/** Reloads a cached page when a new release arrives, unless the player has begun to use it. */
function reloadWhenReplaced() {
  const untouched = new AbortController();
  for (const type of ["pointerdown", "keydown", "click", "wheel"]) addEventListener(type, () => untouched.abort(), { capture: true, passive: true, once: true });
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload(), { signal: untouched.signal });
}

async function install() {
  const workers = navigator.serviceWorker;
  await untilPlayable();
  const update = async () => {
    try {
      const known = await workers.getRegistration();
      await (known?.active ? known.update() : workers.register("/service-worker.js"));
    } catch {
      // The server is away, or the browser forbids service workers. The device keeps what it has.
    }
  };
  update();
  for (const type of ["online", "viewer-confirmed"]) addEventListener(type, update);

  const { active } = await workers.ready;
  if (active?.state === "activating") await next(active, "statechange");
  document.documentElement.dataset.offline = "ready";
  active?.postMessage("tidy");
}

if ("serviceWorker" in navigator) {
  if (viewer.isFromCache) reloadWhenReplaced();
  install();
}
