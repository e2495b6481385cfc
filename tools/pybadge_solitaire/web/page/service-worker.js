/** Serves one whole version of pybadge-solitaire from a cache. The build fills in the braces. */

const FILES = ["{files}"];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const SCOPE = worker.registration.scope;
const OURS = `pybadge-solitaire ${SCOPE} `; // the host may have other sites
const CACHE = `${OURS}{digest}`;

async function install() {
  const responses = await Promise.all(
    FILES.map(async (name) => {
      const response = await fetch(name, { cache: "no-cache" });
      if (!response.ok) throw new Error(`${name}: error ${response.status}`);
      // A copy, since a page will not open from a response that was redirected.
      const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
      return new Response(await response.blob(), { headers });
    }),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((name, index) => cache.put(name, responses[index])));
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  const name = address === SCOPE ? "index.html" : address;
  return (await caches.match(name, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
