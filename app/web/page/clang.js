// Runs clang's front end in a worker, one job at a time. The compiled module stays here, so a worker that has been ended
// is soon replaced.
import { withProgressBar } from "./elements.js";
import { download } from "./offline.js";
import { release } from "./release.js";

/** @typedef {import("./llvm/bundle.js").Tree} Tree */
/** @typedef {{ status: number, output: Uint8Array, errors: Uint8Array } | { failure: string }} Ending */

// A job this young is left to end even if it is cancelled, since most take less time than a new worker does.
const GRACE_MS = 1500;
const decoder = new TextDecoder();

export class Clang {
    /** @type {Promise<WebAssembly.Module> | undefined} */
    #module;
    /** @type {Worker | undefined} */
    #worker;
    /** @type {Promise<unknown>} */
    #lastJob = Promise.resolve();

    /**
     * @param {import("./warpbook.js").FileSystem} files
     * @param {string} dataFolder which holds the prelude
     * @param {() => void} onLoaded
     */
    constructor(files, dataFolder, onLoaded) {
        this.files = files;
        this.dataFolder = dataFolder;
        this.onLoaded = onLoaded;
    }

    load() {
        this.#module ??= withProgressBar("compiler", async (progress) => {
            try {
                const packed = download(release.clang, (bytes) => progress(bytes / release.clang.bytes));
                const module = await WebAssembly.compileStreaming(packed);
                this.onLoaded();
                return module;
            } catch (error) {
                this.#module = undefined;
                throw new Error(error instanceof TypeError ? "download" : "memory", { cause: error });
            }
        });
        return this.#module;
    }

    /**
     * @param {string} folder
     * @returns {Tree}
     */
    #treeOf(folder) {
        const { files } = this;
        if (!folder || !files.analyzePath(folder).exists) return {};
        const names = files.readdir(folder).filter((name) => name !== "." && name !== "..");
        /** @param {string} path */
        const read = (path) => (files.isDir(files.stat(path).mode) ? this.#treeOf(path) : files.readFile(path));
        return Object.fromEntries(names.map((name) => [name, read(`${folder}/${name}`)]));
    }

    /**
     * @param {import("./warpbook.js").Bytes[]} question the settings as JSON, and then the name and text of each file
     * @param {AbortSignal} cancel
     */
    run([json, ...named], cancel) {
        /** @type {{ arguments: string[], folder: string, seconds: number }} */
        const settings = JSON.parse(decoder.decode(json));
        /** @type {Tree} */
        const files = { own: this.#treeOf(settings.folder) };
        for (let i = 0; i < named.length; i += 2) files[decoder.decode(named[i])] = named[i + 1];

        const job = this.#lastJob.then(async () => {
            cancel.throwIfAborted();
            const module = await this.load();
            cancel.throwIfAborted();
            const ending = await this.#inWorker(module, { arguments: settings.arguments, files }, settings.seconds, cancel);
            if (!("failure" in ending)) return [String(ending.status), ending.output, ending.errors];
            this.#worker?.terminate();
            this.#worker = undefined;
            throw new Error(ending.failure);
        });
        this.#lastJob = job.catch(() => {});
        return job;
    }

    /**
     * @param {WebAssembly.Module} module
     * @param {{ arguments: string[], files: Tree }} job
     * @param {number} seconds
     * @param {AbortSignal} cancel
     * @returns {Promise<Ending>}
     */
    async #inWorker(module, job, seconds, cancel) {
        const start = this.#worker ? undefined : { module, prelude: this.#treeOf(this.dataFolder) };
        const worker = (this.#worker ??= new Worker(new URL("clang-worker.js", import.meta.url), { type: "module" }));
        const began = performance.now();
        let watch = 0;
        try {
            return await new Promise((resolve) => {
                worker.onmessage = (event) => resolve(event.data);
                worker.onerror = () => resolve({ failure: "download" });
                worker.postMessage({ ...job, start });
                watch = setInterval(() => {
                    const age = performance.now() - began;
                    if (age > seconds * 1000 || (cancel.aborted && age > GRACE_MS && !start)) resolve({ failure: "time" });
                }, 100);
            });
        } finally {
            clearInterval(watch);
        }
    }
}
