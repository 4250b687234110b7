// Keeps a copy of the published page, for when the network is away or too slow.

// Only the types of a window are checked here, and those lack a service worker's events.
const worker = /** @type {any} */ (self);
/** Other sites may share this origin, and its caches. */
const HOME = worker.registration.scope;
const PATIENCE_MILLIS = 3000;

async function keepCopy() {
  const cache = await caches.open(HOME);
  await cache.add(new Request(HOME, { cache: "no-cache" }));
  await worker.skipWaiting();
}

/** The newest release if it answers soon, or else the copy. */
async function page() {
  const newest = fetch(HOME, { cache: "no-cache" });
  const timeUp = new Promise((done) => setTimeout(done, PATIENCE_MILLIS));
  const answer = await Promise.race([newest, timeUp]).catch(() => {});
  return answer?.ok ? answer : ((await caches.match(HOME, { cacheName: HOME })) ?? newest);
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepCopy()));

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const isThePage = [HOME, `${HOME}index.html`].includes(event.request.url.split(/[?#]/)[0]);
  if (isThePage) event.respondWith(page());
});
