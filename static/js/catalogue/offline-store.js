// The pages' side of the copy that service-worker.js keeps on the device.

// As in service-worker.js, which cannot import a module in every supported browser.
const CACHE = "casse-tete-offline";
const LIST = "/list";
const RECORD = "/record";

const read = (key) => caches.match(key, { cacheName: CACHE });

export const isKept = async () => Boolean(await read(RECORD));

/** Resolves to the list, and the time at which the site last confirmed it. */
export async function keptList() {
  const list = await (await read(LIST)).json();
  const { updated } = await (await read(RECORD)).json();
  return { ...list, updated: new Date(updated) };
}

/** Has the service worker fetch a copy. Resolves to whether it could. */
export async function keep(workerUrl) {
  await navigator.serviceWorker.register(workerUrl, { scope: "/" });
  const { active } = await navigator.serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active.postMessage("keep", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

export async function forget() {
  await caches.delete(CACHE);
  const registration = await navigator.serviceWorker.getRegistration("/");
  await registration?.unregister();
}
