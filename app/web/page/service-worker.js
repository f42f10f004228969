// Does the two things that a static host cannot. It adds the headers without which a page has no threads, and it serves
// the site from the cache, which offline.js fills. It knows no release, so a new release need not replace it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
const PATIENCE_MS = 3000;

/** @param {Response} response */
function isolated(response) {
    if (response.type === "opaqueredirect") return response;
    const headers = new Headers(response.headers);
    headers.set("Cross-Origin-Opener-Policy", "same-origin");
    headers.set("Cross-Origin-Embedder-Policy", "require-corp");
    return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** @param {string} address */
const cached = (address) => caches.match(address, { cacheName: `warpbook ${site}` }).catch(() => undefined);

// The page itself names the release, so the host is asked first.
async function page() {
    const kept = await cached(site);
    const asked = fetch(site, { cache: "no-cache", redirect: "manual" });
    if (!kept) return asked;
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
    const fresh = await Promise.race([asked.catch(() => undefined), late]);
    return fresh instanceof Response && (fresh.ok || fresh.type === "opaqueredirect") ? fresh : kept;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
    const { request } = event;
    const path = request.url.split(/[?#]/)[0];
    if (path === site || path === `${site}index.html`) event.respondWith(page().then(isolated));
    // Large files are left to the page: a browser may end this worker in the middle of a slow download.
    else if (path.startsWith(`${site}release-`) && !path.endsWith(".bin"))
        event.respondWith(cached(path).then(async (kept) => isolated(kept ?? (await fetch(request)))));
});
