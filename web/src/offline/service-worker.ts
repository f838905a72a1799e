// Keeps one release of the site, whole. A newer one waits until the player asks for it.

declare const RELEASE: { name: string; atOnce: string[]; later: string[] };

const worker = self as unknown as ServiceWorkerGlobalScope;
// Other sites may share this origin, as they do on GitHub Pages.
const PREFIX = `cardproof ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE.name;

async function keep(names: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const name of names) {
    if (!(await cache.match(name))) await cache.add(new Request(name, { cache: "no-cache" }));
  }
}

async function forgetOlderReleases(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const isFrontPage = new URL(request.url).pathname === new URL(worker.registration.scope).pathname;
  const cache = await caches.open(CACHE);
  const options = { ignoreSearch: true, ignoreVary: true };
  return (await cache.match(isFrontPage ? "index.html" : request, options)) ?? fetch(request);
}

worker.addEventListener("install", (event) => {
  // An update must work offline as fully as the release that it replaces.
  const isUpdate = worker.registration.active !== null;
  event.waitUntil(keep([...RELEASE.atOnce, ...(isUpdate ? RELEASE.later : [])]));
});
worker.addEventListener("activate", (event) => event.waitUntil(forgetOlderReleases()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
worker.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(worker.skipWaiting());
  if (event.data === "keep the rest") event.waitUntil(keep(RELEASE.later));
});
