// The worker of clang.js. The package's own loader would download and compile clang in each new worker, and then 30 MB
// of headers for another target. So it is handed the module that the page has compiled, and an empty archive.

/** @typedef {import("./llvm/bundle.js").Tree} Tree */
/** @typedef {typeof import("./llvm/bundle.js")} Llvm */

/** @type {Llvm} */
let llvm;
/** @type {Tree} */
let prelude;

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<Llvm>}
 */
function loadLlvm(module) {
    const realFetch = self.fetch.bind(self);
    self.fetch = async (address) => {
        if (String(address).endsWith("llvm.core.wasm")) return new Response("", { statusText: "compiled" });
        return String(address).endsWith(".tar") ? new Response("") : realFetch(address);
    };
    WebAssembly.compileStreaming = async (source) => {
        const response = await source;
        return response.statusText === "compiled" ? module : WebAssembly.compile(await response.arrayBuffer());
    };
    return import("./llvm/bundle.js");
}

/** @param {BlobPart[]} pieces */
const joined = async (pieces) => new Uint8Array(await new Blob(pieces).arrayBuffer());

/** @param {MessageEvent<{ arguments: string[], files: Tree, start?: { module: WebAssembly.Module, prelude: Tree } }>} event */
self.onmessage = async ({ data: { arguments: words, files, start } }) => {
    /** @type {BlobPart[][]} */
    const [output, errors] = [[], []];
    /** @param {BlobPart[]} pieces */
    const into = (pieces) => (/** @type {Uint8Array | null} */ bytes) => bytes && pieces.push(bytes.slice());
    let status = 0;
    try {
        if (start) [llvm, prelude] = [await loadLlvm(start.module), start.prelude];
        const options = { stdout: into(output), stderr: into(errors), decodeASCII: false, fetchProgress() {} };
        await llvm.runLLVM(["clang", "-cc1", ...words, "-o", "-"], { ...files, warpbook: prelude }, options);
    } catch (error) {
        // clang traps when its memory or its stack is full, and only a failed download is a TypeError.
        if (!llvm || !(error instanceof llvm.Exit))
            return self.postMessage({ failure: error instanceof TypeError ? "download" : "memory" });
        status = error.code;
    }
    self.postMessage({ status, output: await joined(output), errors: await joined(errors) });
};
