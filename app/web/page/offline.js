// Downloads a release's files, and keeps them for the next visit. Each address has a hash of its contents in it, so what
// is kept is never stale. The page that is kept changes to a new release only once all of that release is here.
import { release } from "./release.js";

export const site = new URL("..", import.meta.url).href;
const cache = self.caches?.open(`warpbook ${site}`).catch(() => undefined);
/** @type {Promise<boolean>[]} */
const stored = [];

/**
 * @param {Response} response
 * @param {(bytes: number) => void} progress
 */
export function counted(response, progress) {
    if (!response.ok || !response.body) throw new TypeError(`${response.url}: ${response.status}`);
    let bytes = 0;
    /** @type {TransformStream<import("./warpbook.js").Bytes, import("./warpbook.js").Bytes>} */
    const counter = new TransformStream({
        transform(chunk, next) {
            progress((bytes += chunk.length));
            next.enqueue(chunk);
        },
    });
    return response.body.pipeThrough(counter);
}

/**
 * The files are packed with gzip, since not every host compresses what it sends.
 * @param {import("./release.js").Download} file
 * @param {(bytes: number) => void} progress is called only for a real download
 */
export async function download(file, progress) {
    const address = site + file.address;
    let packed = await (await (await cache)?.match(address))?.blob();
    if (!packed) {
        progress(0);
        packed = await new Response(counted(await fetch(address, { cache: "no-store" }), progress)).blob();
        // A network that asks for a login answers every address with its own page.
        if (packed.size !== file.bytes) throw new TypeError(`${address} has the wrong size`);
        stored.push(succeeds((await cache)?.put(address, new Response(packed))));
    }
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

/** @param {Promise<unknown> | undefined} storing */
const succeeds = async (storing) => storing?.then(() => true, () => false) ?? false;

// An open tab holds this lock, so that its release's files stay.
const LOCK = `warpbook ${site} `;
navigator.locks?.request(LOCK + release.folder, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/** @param {Cache} kept */
async function removeOtherReleases(kept) {
    const { held = [] } = await navigator.locks.query();
    if (held.some(({ name }) => name?.startsWith(LOCK) && name !== LOCK + release.folder)) return;
    for (const { url } of await kept.keys())
        if (url !== site && url !== site + release.clang.address && !url.startsWith(`${site}${release.folder}/`))
            await kept.delete(url);
}

/**
 * Makes this release the one that opens offline. Before its compiler is here, it does so only if there is no other.
 * @param {boolean} hasCompiler
 * @returns {Promise<boolean>} false if the browser has no room
 */
export async function keepRelease(hasCompiler) {
    const kept = await cache;
    if (!kept) return false;
    if (!hasCompiler && (await kept.match(site))) return true;
    try {
        for (const file of release.smallFiles) if (!(await kept.match(site + file))) await kept.add(site + file);
        if (!(await Promise.all(stored)).every(Boolean)) return false;
        await kept.put(site, /** @type {Response} */ (await kept.match(`${site}${release.folder}/page.txt`).then(asPage)));
        await removeOtherReleases(kept);
        return true;
    } catch (error) {
        return error instanceof TypeError; // the network failed, and the next visit tries again
    }
}

/** @param {Response | undefined} text */
const asPage = (text) => new Response(text?.body, { headers: { "Content-Type": "text/html; charset=utf-8" } });
