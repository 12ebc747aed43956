// A cached page takes its viewer from the device, which may be out of date. This module checks it with the server.

import { save } from "../lib/storage.js";
import { viewer } from "../lib/viewer.js";

const TIMEOUT_MS = 8000;
/** The address is read now, because opening a game rewrites it. */
const openedAt = location.pathname + location.search;

/** @type {Promise<void> | null} */
let check = viewer.isFromCache ? null : Promise.resolve();

async function askServer() {
  const response = await fetch("/offline/viewer", { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error("The server did not say who the viewer is.");
  /** @type {Viewer} */
  const actual = await response.json();
  save("viewer", actual);
  if (actual.account !== viewer.account) {
    navigator.serviceWorker?.controller?.postMessage("expect-news");
    location.replace(openedAt);
    // Nothing that this page holds may be sent for another account, so its callers wait until it is gone.
    await new Promise(() => {});
  }
  Object.assign(viewer, actual);
  dispatchEvent(new Event("viewer-confirmed"));
}

/** Resolves once `viewer` is the server's and the browser has a CSRF cookie. It rejects if the server cannot be reached. */
export function confirmViewer() {
  check ??= askServer().catch((error) => {
    check = null;
    throw error;
  });
  return check;
}
