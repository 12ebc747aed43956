// This is the service worker, which opens the board, the lessons and the help without waiting for the server.
// It is a classic script: `/service-worker.js` defines `SITE` and then imports it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const RELEASES = "freecell-release-";
const OWN_CACHE = RELEASES + SITE.release;
/** `lib/held-games.js` writes the ids of the device's games here. */
const HELD_GAMES = "/offline/held-games";
/** A release's cache has an empty entry under this path for each open page that may need its files. */
const READERS = "/offline/readers/";
const LEFT_ALONE = /^\/(api|ws|admin|static|healthz)(\/|$)/;
/** Every page of ours has this, and a proxy's error page does not. */
const OUR_MARK = '<meta name="application-name" content="FreeCell">';

/** A cached page is used at once, unless the server has news, such as who has just signed in. Then it has this long. */
const NEWS_WAIT_MS = 10_000;
/** A page with no cached copy waits longer than the minute after which the server itself gives up. */
const LONGEST_WAIT_MS = 65_000;

let expectsNews = false;

/**
 * @template T
 * @param {number} ms
 * @param {Promise<T>} work
 * @returns {Promise<T | undefined>} undefined if the work takes longer
 */
const within = (ms, work) => Promise.race([work, new Promise((resolve) => setTimeout(resolve, ms))]);

/** @param {string} path */
const cachedPage = (path) => caches.match(path, { cacheName: OWN_CACHE });

/** Stores the whole release. If any part fails, so does the installation, and the browser keeps the worker that it has. */
async function storeRelease() {
  const response = await fetch("/offline/release", { credentials: "same-origin" });
  /** @type {{ id: string, pages: Record<string, string>, files: string[] }} */
  const { id, pages, files } = await response.json();
  if (id !== SITE.release) throw new Error("The server has moved to another release.");

  // The pages take this answer's security headers, which are the same for the whole site.
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Transfer-Encoding", "Vary"]) headers.delete(name);
  headers.set("Content-Type", "text/html; charset=utf-8");

  const cache = await caches.open(OWN_CACHE);
  await cache.addAll(files);
  await Promise.all(Object.entries(pages).map(([path, html]) => cache.put(path, new Response(html, { headers }))));
}

/** @param {string} clientId */
async function noteReader(clientId) {
  if (clientId) await (await caches.open(OWN_CACHE)).put(READERS + clientId, new Response());
}

/** Forgets the pages that have closed, and deletes each other release that no open page reads. */
async function dropUnreadReleases() {
  for (const name of await caches.keys()) {
    if (!name.startsWith(RELEASES)) continue;
    const cache = await caches.open(name);
    let isRead = name === OWN_CACHE;
    for (const entry of await cache.keys()) {
      const [, clientId] = entry.url.split(READERS);
      if (!clientId) continue;
      if (await worker.clients.get(clientId)) isRead = true;
      else await cache.delete(entry);
    }
    // A release on its way in has no readers yet.
    const { installing, waiting } = worker.registration;
    if (!isRead && !installing && !waiting) await caches.delete(name);
  }
}

async function takeOver() {
  await worker.clients.claim();
  await Promise.all((await worker.clients.matchAll()).map(({ id }) => noteReader(id)));
}

/**
 * Says whether the cached board can open this address. Only the server can explain a bad deal number, or show
 * a game that the device does not hold.
 * @param {URL} url
 */
async function opensOnBoard({ pathname, searchParams }) {
  const [, deal] = /^\/deal\/([1-9]\d*|-1|-2)$/.exec(pathname) ?? [];
  if (deal) return Number(deal) <= SITE.lastDeal && SITE.difficulties.includes(searchParams.get("difficulty") ?? "easy");
  const [, game] = /^\/games\/([\w-]+)$/.exec(pathname) ?? [];
  if (!game) return false;
  const held = await (await caches.match(HELD_GAMES))?.json();
  return Boolean(held?.includes(game));
}

/**
 * Fetches the whole of a page, so that a connection that stalls halfway counts as slow.
 * @param {Request} request
 * @returns {Promise<{ response: Response, html: string } | undefined>} undefined if our server was not reached
 */
async function askServer(request) {
  try {
    const response = await fetch(request);
    const html = response.headers.get("Content-Type")?.startsWith("text/html") ? await response.clone().text() : "";
    const isFromProxy = [502, 503, 504].includes(response.status) && !html.includes(OUR_MARK);
    return isFromProxy ? undefined : { response, html };
  } catch {
    return undefined;
  }
}

/**
 * Hands the server's page to the cached one that took its place, because the server shows each message only once.
 * @param {ReturnType<typeof askServer>} asked
 * @param {string} clientId
 */
async function passOnLatePage(asked, clientId) {
  const late = await within(NEWS_WAIT_MS, asked);
  if (late?.response.ok) (await worker.clients.get(clientId))?.postMessage({ latePage: late.html });
}

/** @param {FetchEvent} event */
async function openPage(event) {
  const url = new URL(event.request.url);
  const asked = askServer(event.request);
  const news = expectsNews ? within(NEWS_WAIT_MS, asked) : undefined;
  // If the device's caches are broken, the site still works from the server.
  const cached = await opensOnBoard(url).then((isBoard) => cachedPage(isBoard ? "/" : url.pathname)).catch(() => undefined);
  const answer = await (cached ? news : within(LONGEST_WAIT_MS, asked));
  if (answer?.response.type !== "opaqueredirect") expectsNews = false;
  if (answer) return answer.response;
  if (cached) event.waitUntil(passOnLatePage(asked, event.resultingClientId));
  return cached ?? (await cachedPage(SITE.needsServer)) ?? Response.error();
}

/**
 * Looks for a static file in every release. Its name holds a hash of its contents, so any copy is the right one.
 * @param {Request} request
 */
async function openFile(request) {
  return (await caches.match(request, { ignoreVary: true }).catch(() => undefined)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(storeRelease().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("message", (event) => {
  if (event.data === "expect-news") expectsNews = true;
  if (event.data === "tidy") event.waitUntil(dropUnreadReleases());
});

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { origin, pathname } = new URL(url);
  if (origin !== location.origin) return;
  if (mode !== "navigate") {
    if (method === "GET" && pathname.startsWith("/static/frontend/")) event.respondWith(openFile(event.request));
  } else if (method !== "GET") {
    // The browser sends a form by itself. The page that follows may have a message, or another viewer.
    expectsNews = true;
  } else if (!LEFT_ALONE.test(pathname)) {
    event.respondWith(openPage(event));
    event.waitUntil(noteReader(event.resultingClientId));
  }
});
