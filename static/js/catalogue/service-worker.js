// Keeps a copy of the list and two offline pages, and shows them when the site does not answer.
//
// catalogue/views/offline.py defines URLS and then loads this file. No page or static file of the
// live site is ever stored, so none can be served stale.

// As in offline-store.js.
const CACHE = "casse-tete-offline";
const LIST = "/list";
// Whose copy it is, its ETag, and when the site last confirmed it. Written last.
const RECORD = "/record";

const PATIENCE_MS = 3000;
const LONGEST_DOWNLOAD_MS = 60_000;
// What a proxy answers when the site behind it does not.
const GATEWAY_ERRORS = [502, 504];

const read = (key) => caches.match(key, { cacheName: CACHE });
const download = (url, options) => fetch(url, { signal: AbortSignal.timeout(LONGEST_DOWNLOAD_MS), ...options });

async function forget() {
  await caches.delete(CACHE);
  await self.registration.unregister();
}

/** Fetches the copy, or only confirms it if nothing has changed. `record` is null the first time. */
async function update(record) {
  // If the copy is deleted meanwhile, writing to this object does not bring it back.
  const cache = await caches.open(CACHE);
  const headers = record?.etag ? { "If-None-Match": record.etag } : {};
  const response = await download(URLS.copy, { headers, cache: "no-store" });
  const updated = Date.now();
  if (response.status === 304) return cache.put(RECORD, new Response(JSON.stringify({ ...record, updated })));
  if (response.status === 403) return forget();
  if (!response.ok) throw new Error(`The copy's status is ${response.status}`);

  const { owner, pages, files, list } = await response.json();
  if (record && record.owner !== owner) return forget();

  const entries = new Map(await Promise.all(files.map(fileEntry)));
  const pageHeaders = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": response.headers.get("Content-Security-Policy"),
  };
  for (const [name, html] of Object.entries(pages)) entries.set(`/${name}`, new Response(html, { headers: pageHeaders }));
  entries.set(LIST, new Response(JSON.stringify(list)));
  entries.set(RECORD, new Response(JSON.stringify({ owner, updated, etag: response.headers.get("ETag") })));

  // Nothing is written until all has arrived, so a broken download leaves the old copy whole.
  for (const [key, value] of entries) await cache.put(key, value);
  for (const request of await cache.keys()) {
    if (!entries.has(new URL(request.url).pathname)) await cache.delete(request);
  }
}

async function fileEntry(url) {
  const response = await download(url);
  if (!response.ok) throw new Error(`The status of ${url} is ${response.status}`);
  // A new Response has no URL of its own, so its relative imports stay under URLS.files.
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  return [URLS.files + url, new Response(await response.blob(), { headers })];
}

/** The lock keeps two tabs from mixing their copies. Resolves to whether a copy is kept. */
function refresh({ isFirst }) {
  return navigator.locks.request(CACHE, async () => {
    const record = await (await read(RECORD))?.json();
    if (!record && !isFirst) return false;
    // After a failure the old copy stays, and its page says how old it is.
    await update(isFirst ? null : record).catch(() => {});
    return Boolean(await read(RECORD));
  });
}

/** Asks the site, and refreshes the copy once it has answered. */
function askSite(event) {
  const reply = fetch(event.request);
  event.waitUntil(reply.then(() => refresh({ isFirst: false }), () => {}));
  return reply;
}

/** Resolves to the response once its whole body has arrived, or to null if the site is down. */
async function whenComplete(reply) {
  try {
    const response = await reply;
    await response.clone().blob();
    return GATEWAY_ERRORS.includes(response.status) ? null : response;
  } catch {
    return null;
  }
}

async function lookUpPage(event) {
  const reply = askSite(event);
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const livePage = await Promise.race([whenComplete(reply), timeout]);
  if (livePage) return livePage;
  const keptPage = await read("/look_up");
  return keptPage ?? reply;
}

async function otherPage(event) {
  try {
    return await askSite(event);
  } catch {
    return (await read("/notice")) ?? Response.error();
  }
}

self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  // A download, such as an export, may last longer than a service worker is allowed to.
  const isDownload = /\.\w+$/.test(pathname) || pathname.endsWith("/download/");
  const isPage = mode === "navigate" && !isDownload;

  if (method !== "GET") {
    // The site's logout or the admin's. Delete the copy now, since this may be the last request.
    if (pathname.endsWith("/logout/")) event.waitUntil(forget());
  } else if (pathname.startsWith(`${URLS.files}/`)) {
    event.respondWith(read(pathname).then((file) => file ?? Response.error()));
  } else if (isPage && pathname === URLS.lookUp) {
    event.respondWith(lookUpPage(event));
  } else if (isPage) {
    event.respondWith(otherPage(event));
  } else if (pathname === URLS.shelf) {
    // The shelf loop adds box after box without loading a page.
    event.respondWith(askSite(event));
  }
});

self.addEventListener("message", (event) => {
  if (event.data !== "keep") return;
  event.waitUntil(refresh({ isFirst: true }).then((isKept) => event.ports[0].postMessage(isKept)));
});

// A new version takes over at once, without waiting for every tab to close.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
