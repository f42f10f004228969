// Checks the browser, loads the application, and joins it to the page.
import { Clang } from "./clang.js";
import { canvas, loadingBar, message, showFailure } from "./elements.js";
import { Files } from "./files.js";
import { Frames } from "./frames.js";
import { isMac, listenToKeys } from "./keys.js";
import { download, keepRelease, site } from "./offline.js";
import { listenToPointer } from "./pointer.js";
import { release } from "./release.js";
import { makeServices } from "./services.js";
import { HOME, Storage } from "./storage.js";
import createModule from "./warpbook.js";
import { say, systemLanguage } from "./words.js";

const DATA = "/data";

/**
 * Threads need two headers that a static host does not send. The service worker adds them, from the second load on.
 * @returns {Promise<import("./words.js").Sentence | "reload" | undefined>}
 */
async function obstacle() {
    if (!isSecureContext) return "notSecure";
    if (!self.DecompressionStream || !navigator.locks) return "tooOld";
    const attributes = { alpha: false, depth: false, antialias: false };
    if (!canvas.getContext("webgl2", attributes)) return "noWebGl";
    if (self !== top && !crossOriginIsolated) return "inFrame";
    const hasReloaded = history.state === "reloaded";
    history.replaceState(null, "");
    try {
        const registering = navigator.serviceWorker.register(`${site}service-worker.js`);
        if (crossOriginIsolated) return void registering.catch(() => {});
        await registering;
        await navigator.serviceWorker.ready;
    } catch {
        return crossOriginIsolated ? undefined : "noStorage";
    }
    if (hasReloaded) return "tooOld";
    history.replaceState("reloaded", "");
    return "reload";
}

/**
 * The archive is a line of JSON with each file's name and size, and then the files.
 * @param {Uint8Array} archive
 * @param {import("./warpbook.js").FileSystem} files
 */
function unpackData(archive, files) {
    let at = archive.indexOf(10) + 1;
    for (const [name, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, at)))) {
        files.mkdirTree(`${DATA}/${name}`.replace(/\/[^/]*$/, ""));
        files.writeFile(`${DATA}/${name}`, archive.subarray(at, (at += size)));
    }
}

/** @type {Record<string, import("./warpbook.js").Service>} */
const services = {};
/** @type {Map<number, AbortController>} */
const questions = new Map();

async function loadModule() {
    const done = [0, 0];
    const [application, data] = [release.application, release.data].map((file, i) =>
        download(file, (bytes) => {
            done[i] = bytes;
            loadingBar.value = (done[0] + done[1]) / (release.application.bytes + release.data.bytes);
        }),
    );
    const [code, archive] = await Promise.all([
        WebAssembly.compileStreaming(application),
        data.then((response) => response.arrayBuffer()),
    ]);
    const module = await createModule({
        instantiateWasm: (imports, finish) =>
            WebAssembly.instantiate(code, imports).then((instance) => finish(instance, code), () => showFailure("stopped")),
        preRun: [({ ENV }) => Object.assign(ENV, { HOME, WARPBOOK_DATA: DATA, LANG: systemLanguage })],
        async ask(id, service, question) {
            const cancel = new AbortController();
            questions.set(id, cancel);
            try {
                module.answer(id, false, (await services[service](question, cancel.signal)) ?? []);
            } catch (error) {
                module.answer(id, true, [error instanceof DOMException ? error.name : String(Object(error).message)]);
            }
            questions.delete(id);
        },
        cancel: (id) => questions.get(id)?.abort(),
    });
    unpackData(new Uint8Array(archive), module.FS);
    return module;
}

/** @param {import("./warpbook.js").Module} module */
async function run(module) {
    const storage = new Storage(module.FS);
    const canStore = await storage.refresh(HOME).then(() => true, () => false);
    window.addEventListener("focus", () => storage.refresh(HOME).catch(() => {}));

    const app = new module.Window(isMac);
    /** @param {string} failure */
    const notify = (failure) => {
        app.notice(failure);
        frames.wake();
    };
    const keepOffline = async () => (await keepRelease(true)) || notify(say("notOffline"));
    const clang = new Clang(module.FS, `${DATA}/clang`, () => keepOffline().then(() => performance.mark("kept")));
    const frames = new Frames(app, () => keepRelease(false).then(() => clang.load()).catch(() => {}));
    const { wake } = frames;
    const files = new Files(app, storage, wake);
    Object.assign(services, makeServices({ clang, files, storage, notify, wake, dataFolder: DATA }));
    if (!canStore) notify(say("notStored"));
    // A thread that has crashed would leave the window waiting for ever.
    window.addEventListener("error", ({ filename }) => filename.endsWith("/warpbook.js") && showFailure("stopped"));

    await files.openPackOfAddress(); // first, since the link may name one of its lessons
    listenToKeys(app, wake);
    listenToPointer(app, wake);
    Object.assign(window, { warpbook: app }); // for tests, and for the browser's console
    frames.start();
}

const reason = await obstacle();
if (reason === "reload") location.reload();
else if (reason) showFailure(reason);
else {
    message.textContent = say("loading");
    try {
        await run(await loadModule());
    } catch (error) {
        if (error instanceof WebAssembly.CompileError) showFailure("tooOld");
        else showFailure(error instanceof TypeError ? "notDownloaded" : "stopped");
        throw error;
    }
}
